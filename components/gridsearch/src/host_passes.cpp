// The grid's host passes. This file is compiled once for each SIMD level.
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs/detail/walk_search.hpp"

KITH_COMPILE_WALKS(kith::detail::StencilWalk)
