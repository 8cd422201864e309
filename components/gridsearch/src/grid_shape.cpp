#include "kith/gridsearch/detail/grid_shape.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace kith::detail {
namespace {

/// Cells are this much wider than the reach. That covers rounding, and keeps a round spacing of
/// points from being a whole number of cells, which would crowd them into few buckets.
constexpr double cell_margin = 1.000731;
constexpr int fewest_bits = 12;
/// Up to here, clearing and scanning empty buckets costs less than the strangers in shared ones.
constexpr double most_buckets_per_point = 10;

struct Strides {
  Index outer, inner;
};

/// Strides for shared tables of 2^12 buckets and up. Each pair is the best of a random search for
/// Zaremba's index: the least max(1, |x|) max(1, |y|) max(1, |z|) over cell offsets (x, y, z) that
/// lead to the same bucket. So lines, sheets and blocks of cells all spread evenly.
constexpr std::array<Strides, 17> shared_strides{{
    {1825, 717},
    {5299, 6919},
    {11081, 13411},
    {11119, 29411},
    {26111, 49477},
    {105269, 115293},
    {238193, 105967},
    {503751, 156021},
    {43429, 673745},
    {1799179, 1417379},
    {3493015, 1548493},
    {370791, 6317137},
    {10230979, 11102685},
    {11628607, 4713159},
    {56462939, 7325389},
    {93153779, 17172803},
    {62809523, 110779697},
}};

/// Strides for tables of 2^18 buckets and up, found the same way but kept short, so that the runs
/// round a bucket lie close enough to stay in cache. They spread evenly only the clouds that are
/// fewer than `inner` cells deep along the fine axis.
constexpr int fewest_near_bits = 18;
constexpr std::array<Strides, 11> near_strides{{
    {8059, 1229},
    {15997, 1671},
    {32317, 2383},
    {64393, 3493},
    {119003, 4657},
    {247389, 7159},
    {503137, 10145},
    {881071, 13465},
    {1628129, 19991},
    {3850313, 26293},
    {6984543, 35357},
}};

/// The axes that are thick enough to divide, as (outer, inner, fine); -1 where there are fewer.
using Axes = std::array<int, 3>;
constexpr int fine = 2;

Axes divided_axes(const Box<double>& bounds, double reach) {
  Axes axes{-1, -1, -1};
  int role = fine;
  for (int axis = 2; axis >= 0; --axis)
    if (bounds.high[axis] - bounds.low[axis] > 2 * reach) axes[role--] = axis;
  return axes;
}

/// Everything but the table's size, the origin and the slack. `strides` go by role.
GridShape shape_with(const Axes& axes, double reach, Index slices, const Vec3<Index>& strides) {
  GridShape shape{};
  Vec3<Index> span{1, 1, 1};
  for (int role = 0; role < 3; ++role) {
    if (axes[role] < 0) continue;
    const Index cells_per_reach = role == fine ? slices : 1;
    shape.map.scale[axes[role]] = cells_per_reach / (reach * cell_margin);
    shape.map.stride[axes[role]] = strides[role];
    shape.stencil.centre += cells_per_reach * strides[role];
    span[role] = 2 * cells_per_reach + 1;
  }
  shape.stencil.outer_stride = strides[0];
  shape.stencil.inner_stride = strides[1];
  shape.stencil.runs = span[0] * span[1];
  shape.stencil.run_length = span[fine];
  return shape;
}

/// A bucket for each cell of the box and of a border round it, if that makes at most `most` for
/// each system.
std::optional<GridShape> own_buckets(const Box<double>& bounds, const Axes& axes, double reach,
                                     Index slices, Index systems, double most) {
  const BucketMap scaled = shape_with(axes, reach, slices, {}).map;
  Vec3<Index> strides{};
  Index origin = 0;
  double buckets = 1;
  for (int role = fine; role >= 0; --role) {
    strides[role] = static_cast<Index>(buckets);
    const int axis = axes[role];
    if (axis < 0) continue;
    const double scale = scaled.scale[axis];
    if (std::max(-bounds.low[axis], bounds.high[axis]) * scale >= uncountable_cell) return {};
    const std::int64_t low = cell_coordinate(bounds.low[axis], scale);
    const std::int64_t high = cell_coordinate(bounds.high[axis], scale);
    buckets *= static_cast<double>(high - low) + 1 + 2 * (role == fine ? slices : 1);
    if (buckets > most) return {};
    origin -= static_cast<Index>(low) * strides[role];
  }
  GridShape shape = shape_with(axes, reach, slices, strides);
  shape.map.origin = origin + shape.stencil.centre;
  shape.map.mask = shape.stencil.mask = ~Index{0};
  shape.map.system_stride = static_cast<Index>(buckets);
  shape.stencil.buckets = shape.map.system_stride * systems;
  // Borders keep homes of two systems further apart than the slack, unless there is just one
  // column.
  if (axes[1] >= 0 || systems == 1) shape.stencil.slack = strides[1] - shape.stencil.run_length;
  return shape;
}

GridShape shared_buckets(const Box<double>& bounds, const Axes& axes, double reach, Index count) {
  constexpr Index slices = 2;  // more would add more strangers to a run than it removes candidates
  const int bits = std::clamp<int>(static_cast<int>(std::bit_width(count + count / 2)), fewest_bits,
                                   fewest_bits + shared_strides.size() - 1);
  const double depth = (bounds.high[axes[fine]] - bounds.low[axes[fine]]) / reach * slices;
  const bool shallow =
      bits >= fewest_near_bits && depth < near_strides[bits - fewest_near_bits].inner;
  const Strides strides =
      shallow ? near_strides[bits - fewest_near_bits] : shared_strides[bits - fewest_bits];
  GridShape shape = shape_with(axes, reach, slices, {strides.outer, strides.inner, 1});
  Stencil& stencil = shape.stencil;
  stencil.buckets = Index{1} << bits;
  shape.map.mask = stencil.mask = stencil.buckets - 1;
  shape.map.system_stride = (0x9E3779B9U >> (32 - bits)) | 1U;  // the golden ratio
  // Clouds tend to be densest in the middle, whose long rows a GPU should not leave until last.
  Vec3<double> middle{};
  for (int axis = 0; axis < 3; ++axis) middle[axis] = bounds.low[axis] / 2 + bounds.high[axis] / 2;
  shape.map.origin = stencil.buckets / 8 * 3 - shape.map(middle);
  Index least_gap = stencil.buckets;
  for (int i = -2; i <= 2; ++i)
    for (int j = -2; j <= 2; ++j)
      if (i != 0 || j != 0)
        least_gap = std::min(least_gap, (i * strides.outer + j * strides.inner) & stencil.mask);
  stencil.slack = least_gap - stencil.run_length;
  return shape;
}

}  // namespace

GridShape choose_grid_shape(const Box<double>& bounds, Index count, double reach, Index systems) {
  const Axes axes = divided_axes(bounds, reach);
  const double most = std::max(
      1.0, std::clamp(most_buckets_per_point * count, double{1 << fewest_bits}, 0x1p31) / systems);
  const auto coarse = own_buckets(bounds, axes, reach, 1, systems, most);
  if (!coarse) return shared_buckets(bounds, axes, reach, count);

  // Slicing cells shortens runs from 3 reaches to 2 + 1 / slices, at the price of a larger table.
  constexpr double most_slices = 8;
  const double points_per_cell = static_cast<double>(count) / coarse->stencil.buckets;
  const auto slices =
      static_cast<Index>(std::clamp(std::sqrt(2 * points_per_cell), 1.0, most_slices));
  return own_buckets(bounds, axes, reach, slices, systems, most).value_or(*coarse);
}

}  // namespace kith::detail
