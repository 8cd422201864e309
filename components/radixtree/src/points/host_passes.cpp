// The tree's host passes. This file is compiled once for each SIMD level.
#include "kith/pairs/detail/walk_search.hpp"
#include "kith/radixtree/points/tree_walk.hpp"

KITH_COMPILE_WALKS(kith::detail::TreeWalk)
