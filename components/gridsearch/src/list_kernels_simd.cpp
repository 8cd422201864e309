// Compiled once for each SIMD level.
#include "list_kernels.hpp"

#define KITH_COMPILE_WALKS(Real, kind)                                                             \
  KITH_COMPILE_GROUPS(Real,                                                                        \
                      kith::detail::HostWalk<Real, kith::ListKind::kind, kith::detail::CountSink>) \
  KITH_COMPILE_GROUPS(Real,                                                                        \
                      kith::detail::HostWalk<Real, kith::ListKind::kind, kith::detail::ListSink>)

KITH_COMPILE_WALKS(float, full)
KITH_COMPILE_WALKS(float, half)
KITH_COMPILE_WALKS(float, directed)
KITH_COMPILE_WALKS(double, full)
KITH_COMPILE_WALKS(double, half)
KITH_COMPILE_WALKS(double, directed)
