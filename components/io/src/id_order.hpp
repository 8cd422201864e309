// Numbering points by their ids rather than by their rows.
#pragma once

#include <cstdint>
#include <span>

#include "kith/io/point_cloud.hpp"
#include "place.hpp"

namespace kith::io {

/// Puts `points` in ascending order of `ids`, which has one entry a point or none. If an id is
/// repeated they stay as they are. A note says so unless row k, counted from 0, has the id k + 1.
template <Precision Real>
void order_by_id(PointCloud<Real>& points, std::span<const std::uint64_t> ids, const Place& place);

}  // namespace kith::io
