// The list kernels that are compiled for each SIMD level.
#pragma once

#include "kith/buffer/execution/groups.hpp"
#include "kith/gridsearch/detail/stencil_walk.hpp"

namespace kith::detail {

#ifndef HB
#define HB 4
#endif
/// Four homes and a load of candidates about fill the registers of AVX2.
inline constexpr Index host_batch = HB;

template <Precision Real, ListKind kind, Sink S>
using HostWalk = StencilWalk<PairSearch<Real, kind, S>, host_batch>;

}  // namespace kith::detail
