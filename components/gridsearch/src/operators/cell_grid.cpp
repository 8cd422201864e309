#include "kith/gridsearch/operators/cell_grid.hpp"

#include <algorithm>
#include <cmath>

#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"
#include "kith/pairs/cutoff.hpp"

namespace kith {
namespace {

constexpr double most_cells_per_point = 2;
constexpr double cells_always_allowed = 4096;
constexpr double cell_growth = 1.125;

Indexer<3> checked_cell_ids(const Vec3<std::int64_t>& dimensions) {
  const auto [x, y, z] = dimensions;
  const auto refusal = [&](const char* reason) {
    return std::invalid_argument(describe("kith::CellGrid: 'dimensions' is (", dimensions[0], ", ",
                                          dimensions[1], ", ", dimensions[2], "); ", reason));
  };
  if (std::min({x, y, z}) < 1 || std::max({x, y, z}) > std::numeric_limits<Index>::max())
    throw refusal("each must be from 1 to 2^32 - 1");
  const auto ids = Indexer<3>::make(x, y, z);
  if (!ids) throw refusal("the number of cells overflows 64 bits");
  return *ids;
}

}  // namespace

CellGrid::CellGrid(const Vec3<double>& origin, double cell_size,
                   const Vec3<std::int64_t>& dimensions)
    : origin_(origin), cell_size_(cell_size), ids_(checked_cell_ids(dimensions)) {
  if (!std::ranges::all_of(origin, [](double value) { return std::isfinite(value); }))
    throw std::invalid_argument(
        "kith::CellGrid: 'origin' has a coordinate that is NaN or infinite");
  if (!std::isfinite(cell_size) || cell_size <= 0)
    throw std::invalid_argument(
        describe("kith::CellGrid: 'cell_size' is ", cell_size, "; it must be positive and finite"));
}

namespace detail {

template <Precision Real>
CellGrid grid_around(Context& context, const PointsView<Real>& points, double cutoff,
                     std::string_view name) {
  double size = checked_cutoff<Real>(cutoff).reach;
  if (points.size() == 0) return {{0, 0, 0}, size, {1, 1, 1}};
  const Box<Real> box = bounds_of(context, stage(context, points, name).view(), name);
  const auto cells_along = [&](int axis) {
    const double half_extent = box.high[axis] / 2.0 - box.low[axis] / 2.0;  // cannot overflow
    return std::floor(half_extent / size * 2) + 1;
  };
  const double most = std::max(cells_always_allowed, most_cells_per_point * points.size());
  while (cells_along(0) * cells_along(1) * cells_along(2) > most) size *= cell_growth;
  Vec3<std::int64_t> dimensions{};
  for (int axis = 0; axis < 3; ++axis)
    dimensions[axis] = static_cast<std::int64_t>(cells_along(axis));
  return {{box.low[0], box.low[1], box.low[2]}, size, dimensions};
}

template CellGrid grid_around(Context&, const PointsView<float>&, double, std::string_view);
template CellGrid grid_around(Context&, const PointsView<double>&, double, std::string_view);

}  // namespace detail
}  // namespace kith
