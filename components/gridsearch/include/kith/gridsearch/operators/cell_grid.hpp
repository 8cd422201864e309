// A grid of cubic cells that the caller specifies.
#pragma once

#include "kith/buffer/execution/context.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/indexing/indexer.hpp"

namespace kith {

/// A cell's number along each axis.
using CellIndex = Vec3<Index>;

/// The cells from `first` up to, but not including, `last` on each axis.
struct CellBlock {
  CellIndex first;
  CellIndex last;

  friend constexpr bool operator==(const CellBlock&, const CellBlock&) = default;
};

/// Not periodic. The outermost cells also hold all that lies beyond them.
class KITH_API CellGrid {
 public:
  /// Throws std::invalid_argument unless the origin is finite, the size is positive and finite,
  /// each dimension is from 1 to 2^32 - 1, and the number of cells fits in 64 bits.
  CellGrid(const Vec3<double>& origin, double cell_size, const Vec3<std::int64_t>& dimensions);

  constexpr Vec3<double> origin() const { return origin_; }
  constexpr double cell_size() const { return cell_size_; }
  constexpr Offset cell_count() const { return ids_.size(); }
  constexpr CellIndex dimensions() const {
    const auto [x, y, z] = ids_.extents();
    return {static_cast<Index>(x), static_cast<Index>(y), static_cast<Index>(z)};
  }

  /// floor((position - origin) / size) in double, clamped into the grid.
  template <Precision Real>
  KITH_INLINE CellIndex cell_of(const Vec3<Real>& position) const {
    CellIndex cell{};
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) cell[axis] = cell_along(axis, position[axis]);
    return cell;
  }

  /// (x ny + y) nz + z.
  constexpr Offset id_of(const CellIndex& cell) const { return ids_(cell[0], cell[1], cell[2]); }

  template <Precision Real>
  KITH_INLINE Offset cell_id(const Vec3<Real>& position) const {
    return id_of(cell_of(position));
  }

  /// The cells that hold every point within `reach` of `position` along each axis. Rounding loses
  /// none, since no step of the cell function can put a greater coordinate before a lesser one.
  template <Precision Real>
  KITH_INLINE CellBlock cells_near(const Vec3<Real>& position, double reach) const {
    CellBlock block{};
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      block.first[axis] = cell_along(axis, position[axis] - reach);
      block.last[axis] = cell_along(axis, position[axis] + reach) + 1;
    }
    return block;
  }

  /// The cells at most `steps` from `cell` along each axis, cut to the grid.
  KITH_INLINE CellBlock cells_around(const CellIndex& cell, Index steps) const {
    CellBlock block{};
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Index above = dimensions()[axis] - 1 - cell[axis];
      block.first[axis] = cell[axis] - (steps < cell[axis] ? steps : cell[axis]);
      block.last[axis] = cell[axis] + (steps < above ? steps : above) + 1;
    }
    return block;
  }

 private:
  KITH_INLINE Index cell_along(int axis, double coordinate) const {
    const double cell = (coordinate - origin_[axis]) / cell_size_;
    const double top = dimensions()[axis] - 1;
    const double not_below = cell > 0 ? cell : 0;  // NaN gives 0
    return static_cast<Index>(not_below < top ? not_below : top);
  }

  Vec3<double> origin_;
  double cell_size_;
  Indexer<3> ids_;
};

namespace detail {

/// Errors call the points `name`.
template <Precision Real>
KITH_API CellGrid grid_around(Context& context, const PointsView<Real>& points, double cutoff,
                              std::string_view name);

}  // namespace detail

/// A grid over the points' box. Its cells are one cutoff wide, or wider if there would otherwise be
/// more than 4096 cells and more than two a point.
template <PointSet Positions>
[[nodiscard]] CellGrid grid_around(Context& context, const Positions& points, double cutoff) {
  return detail::grid_around(context, view_points(points), cutoff, "points");
}

}  // namespace kith
