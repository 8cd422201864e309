// The host's shortlist passes. This file is compiled once for each SIMD level.
#include "points/shortlist_pass.hpp"

KITH_COMPILE_GROUPS(kith::detail::ShortlistPass<float, false>)
KITH_COMPILE_GROUPS(kith::detail::ShortlistPass<float, true>)
KITH_COMPILE_GROUPS(kith::detail::ShortlistPass<double, false>)
KITH_COMPILE_GROUPS(kith::detail::ShortlistPass<double, true>)
