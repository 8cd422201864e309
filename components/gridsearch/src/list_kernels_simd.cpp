// The grid's host passes. This file is compiled once for each SIMD level.
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs/detail/walk_search.hpp"

using kith::ListKind;
using kith::detail::StencilWalk;

KITH_COMPILE_WALK(StencilWalk<float, ListKind::full>)
KITH_COMPILE_WALK(StencilWalk<float, ListKind::half>)
KITH_COMPILE_WALK(StencilWalk<float, ListKind::directed>)
KITH_COMPILE_WALK(StencilWalk<double, ListKind::full>)
KITH_COMPILE_WALK(StencilWalk<double, ListKind::half>)
KITH_COMPILE_WALK(StencilWalk<double, ListKind::directed>)
