// How space maps to a table of buckets.
//
// Cells are one reach wide, and finer along the last axis. A cell's bucket is a linear function of
// its integer coordinates, modulo the table's size. If the points' box has few enough cells, each
// gets a bucket of its own. If not, distant cells share buckets, which only adds candidates that
// the distance test rejects. Either way the cells round a bucket are runs of buckets at fixed
// offsets.
#pragma once

#include <bit>
#include <cstdint>

#include "kith/buffer/execution/targets.hpp"
#include "kith/geometry/box.hpp"
#include "kith/geometry/rounding.hpp"

namespace kith::detail {

/// Cell coordinates of this size or more are not counted: no two such positions are within reach.
inline constexpr double uncountable_cell = 0x1p62;

/// floor(coordinate * scale), with an error far below the margin that `scale` includes.
KITH_INLINE std::int64_t cell_coordinate(double coordinate, double scale) {
  const double product = coordinate * scale;
  if (__builtin_fabs(product) < 0x1p36) [[likely]]
    return floor_to_integer(product);
  if (__builtin_fabs(product) >= uncountable_cell) {
    const auto bits = std::bit_cast<std::uint64_t>(coordinate);
    return static_cast<std::int64_t>(((bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15ULL) >> 32);
  }
  const std::int64_t whole = floor_to_integer(product);
  const double rounding_error = __builtin_fma(coordinate, scale, -product);
  return whole + floor_to_integer(product - static_cast<double>(whole) + rounding_error);
}

struct BucketMap {
  Vec3<double> scale;  // cells per unit length; 0 along an axis too thin to divide
  Vec3<Index> stride;
  Index system_stride;  // each system has buckets of its own, or its own offset into shared ones
  Index origin;
  Index mask;

  template <Precision Real>
  KITH_INLINE Index operator()(const Vec3<Real>& position, Index system = 0) const {
    Index bucket = origin + system * system_stride;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      bucket += static_cast<Index>(cell_coordinate(position[axis], scale[axis])) * stride[axis];
    return bucket & mask;
  }
};

/// The runs of buckets that hold everything within reach of a bucket. A run starts at
/// `bucket - centre + run_offset(run)`, masked, and may wrap round the table.
struct Stencil {
  Index buckets;
  Index mask;
  Index centre;
  Index outer_stride, inner_stride;
  Index runs;  // 1, 3 or 9
  Index run_length;
  /// Runs can be this much longer and still not overlap, so homes this close can share them.
  Index slack;

  KITH_INLINE Index run_offset(Index run) const {
    const Index outer = run * 11 / 32;  // run / 3, in fewer instructions
    return outer * outer_stride + (run - 3 * outer) * inner_stride;
  }
};

struct GridShape {
  BucketMap map;
  Stencil stencil;

  bool shares_buckets() const { return map.mask != ~Index{0}; }
};

/// Chooses cells for `count` points inside `bounds`. The table has at most 10 buckets a point, one
/// a system, or 4096. The choice depends on the arguments alone, since it fixes the order within
/// rows.
KITH_API GridShape choose_grid_shape(const Box<double>& bounds, Index count, double reach,
                                     Index systems = 1);

}  // namespace kith::detail
