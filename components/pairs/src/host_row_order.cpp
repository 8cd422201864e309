// The host's sorts of short rows. This file is compiled once for each SIMD level.
#include "short_row_sorts.hpp"

KITH_COMPILE_GROUPS(kith::detail::SortShortIndices)
KITH_COMPILE_GROUPS(kith::detail::SortShortSlots<float>)
KITH_COMPILE_GROUPS(kith::detail::SortShortSlots<double>)
