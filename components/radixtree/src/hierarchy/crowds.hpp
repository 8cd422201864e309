// Sorts again the items whose codes collide, so that a tree stays O(n log n) at any range of
// scales.
#pragma once

#include "hierarchy/leaf_marks.hpp"
#include "kith/geometry.hpp"

namespace kith::detail {

/// Rewrites `order` and `marks` within each long stretch of equal `codes`.
template <Precision Real>
void spread_crowds(Context& context, const PointsView<Real>& centres, Buffer<std::uint64_t> codes,
                   Index leaf_size, Index* order, LeafMark* marks);

}  // namespace kith::detail
