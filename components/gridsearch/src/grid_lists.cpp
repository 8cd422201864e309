#include "kith/gridsearch/grid_lists.hpp"

#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"
#include "kith/gridsearch/detail/binning.hpp"
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs/detail/walk_search.hpp"

namespace kith {
namespace detail {

/// Bins the sets into one grid, and returns what `finish` makes of the search over it.
template <Precision Real, class Result>
Result search_grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options,
                   Result (RowSearch::*finish)(Context&) const) {
  const ListKind kind = list_kind(options, sets.queries.has_value());
  const Cutoff<Real> cutoff = checked_cutoff<Real>(options.cutoff);
  if (sets.queries && sets.queries->dimensions() != sets.points.dimensions())
    throw std::invalid_argument(describe("kith: 'queries' has ", sets.queries->dimensions(),
                                         " dimensions but 'points' has ",
                                         sets.points.dimensions()));

  const Points<Real> points = stage(context, sets.points, "points");
  const GridRegion<Real> region = region_around(context, points.view(), cutoff.reach);
  const BinnedPoints<Real> near = bin_points(context, points.view(), region, true);
  const auto search = [&]<ListKind chosen>(const BinnedPoints<Real>& homes) {
    const StencilWalk<Real, chosen> walk{{homes.points.view(), near.points.view(), cutoff.squared},
                                         region.shape.stencil,
                                         near.starts.data(),
                                         homes.bucket_of_slot.data()};
    return (WalkSearch(walk).*finish)(context);
  };
  if (kind == ListKind::full) return search.template operator()<ListKind::full>(near);
  if (kind == ListKind::half) return search.template operator()<ListKind::half>(near);

  const Points<Real> queries = stage(context, *sets.queries, "queries");
  bounds_of(context, queries.view(), "queries");  // throws if one is not finite
  return search.template operator()<ListKind::directed>(
      bin_points(context, queries.view(), region, false));
}

}  // namespace detail

template <Precision Real>
NeighbourList grid_list(Context& context, const SearchSets<Real>& sets,
                        const SearchOptions& options) {
  return detail::search_grid(context, sets, options, &detail::RowSearch::list);
}

template <Precision Real>
NeighbourCounts grid_counts(Context& context, const SearchSets<Real>& sets,
                            const SearchOptions& options) {
  return detail::search_grid(context, sets, options, &detail::RowSearch::count);
}

template NeighbourList grid_list(Context&, const SearchSets<float>&, const SearchOptions&);
template NeighbourList grid_list(Context&, const SearchSets<double>&, const SearchOptions&);
template NeighbourCounts grid_counts(Context&, const SearchSets<float>&, const SearchOptions&);
template NeighbourCounts grid_counts(Context&, const SearchSets<double>&, const SearchOptions&);

}  // namespace kith
