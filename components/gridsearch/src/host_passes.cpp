// The grid's host passes. This file is compiled once for each SIMD level.
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs/detail/walk_search.hpp"

using kith::detail::SearchMode;
using kith::detail::StencilWalk;

KITH_COMPILE_WALK(StencilWalk<float, SearchMode::open>)
KITH_COMPILE_WALK(StencilWalk<float, SearchMode::periodic>)
KITH_COMPILE_WALK(StencilWalk<float, SearchMode::general>)
KITH_COMPILE_WALK(StencilWalk<double, SearchMode::open>)
KITH_COMPILE_WALK(StencilWalk<double, SearchMode::periodic>)
KITH_COMPILE_WALK(StencilWalk<double, SearchMode::general>)
