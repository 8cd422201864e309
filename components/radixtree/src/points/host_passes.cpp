// The tree's host passes. This file is compiled once for each SIMD level.
#include "kith/pairs/detail/walk_search.hpp"
#include "kith/radixtree/points/tree_walk.hpp"

using kith::detail::SearchMode;
using kith::detail::TreeWalk;

KITH_COMPILE_WALK(TreeWalk<float, SearchMode::open>)
KITH_COMPILE_WALK(TreeWalk<float, SearchMode::periodic>)
KITH_COMPILE_WALK(TreeWalk<float, SearchMode::general>)
KITH_COMPILE_WALK(TreeWalk<double, SearchMode::open>)
KITH_COMPILE_WALK(TreeWalk<double, SearchMode::periodic>)
KITH_COMPILE_WALK(TreeWalk<double, SearchMode::general>)
