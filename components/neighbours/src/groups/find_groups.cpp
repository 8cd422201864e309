#include <cmath>

#include "group_search.hpp"
#include "kith/buffer/algorithms/copy.hpp"
#include "kith/gridsearch/grid.hpp"
#include "kith/pairs/cutoff.hpp"

namespace kith::detail {
namespace {

/// Whether every point has an image within `link` of every other. The nearest is at most half a
/// diagonal away, and rounding adds at most a quarter of a vector.
bool spans(const PeriodicCell& cell, int dimensions, double link) {
  if (std::ranges::count(cell.periodic, true) != dimensions) return false;
  const auto length_of = [&](const Vec3<double>& weights) {
    Vec3<double> sum{};
    for (int k = 0; k < 3; ++k)
      for (int axis = 0; axis < 3 && cell.periodic[k]; ++axis)
        sum[axis] += weights[k] * cell.vectors[k][axis];
    return std::hypot(sum[0], sum[1], sum[2]);
  };
  const double diagonal = std::max(
      {length_of({1, 1, 1}), length_of({-1, 1, 1}), length_of({1, -1, 1}), length_of({1, 1, -1})});
  const double side = std::max({length_of({1, 0, 0}), length_of({0, 1, 0}), length_of({0, 0, 1})});
  return link > diagonal / 2 + side / 4;
}

template <SearchMode mode, Precision Real>
GroupTally search_grid(Context& context, const Grid<Real>& grid, Index min_points,
                       LabelArray labels) {
  return GroupSearch<Real, mode>(context, grid.template walk<mode>(), grid.points(), min_points,
                                 labels)
      .run();
}

}  // namespace

template <class Real>
GroupTally label_groups(Context& context, const PointsView<Real>& points,
                        const GroupOptions& options, LabelArray labels) {
  if (!options.link) throw std::invalid_argument("kith: link is not set");
  checked_cutoff<Real>(*options.link, "link");
  if (options.min_points == 0)
    throw std::invalid_argument("kith: min_points is 0; it counts the point itself");

  // Such a link needs no search, whose images would outnumber the points many times over.
  const bool all_linked = options.cell && options.min_points <= points.size() &&
                          spans(*options.cell, points.dimensions(), *options.link);
  SearchInput<Real> input = prepare_search<Real>(
      context, {points}, {.cutoff = all_linked ? 0 : *options.link, .cell = options.cell},
      Purpose::one_count);
  if (all_linked || points.size() == 0) {
    fill(context, View(labels.values, points.size(), context.device()), labels.first_number);
    return {.groups = all_linked ? 1U : 0U};
  }

  const bool open = input.terms.mode == SearchMode::open;
  const Grid<Real> grid(context, std::move(input), {});
  return open ? search_grid<SearchMode::open>(context, grid, options.min_points, labels)
              : search_grid<SearchMode::periodic>(context, grid, options.min_points, labels);
}

template GroupTally label_groups(Context&, const PointsView<float>&, const GroupOptions&,
                                 LabelArray);
template GroupTally label_groups(Context&, const PointsView<double>&, const GroupOptions&,
                                 LabelArray);

}  // namespace kith::detail
