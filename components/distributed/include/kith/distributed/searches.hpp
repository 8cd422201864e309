// Lists, nearest points and groups over the points of all ranks.
//
// Each rank gives its own points and their ids, which differ over all ranks. The answers are those
// of one process that has all the points in order of id. Options are the same on all ranks, and
// their arrays are for a rank's own points.
#pragma once

#include "kith/distributed/halo.hpp"
#include "kith/neighbours/groups.hpp"
#include "kith/neighbours/nearest.hpp"

namespace kith {

using GlobalIds = ArrayOption<GlobalId>;

/// A rank's part of a list.
struct RankList {
  /// Brings any values of the points that the list names.
  Halo halo;
  /// With ghosts: entry j of the list is the point `ids[j]`.
  Buffer<GlobalId> ids;
  /// Row i is for the rank's own point or query i. Any further rows are empty.
  NeighbourList list;
  /// What `NeighbourList::pairs` gives for the whole list.
  Offset pairs = 0;
};

struct RankCounts {
  /// For the rank's own points or queries.
  Buffer<Index> per_row;
  /// Over all ranks.
  Offset pairs = 0;
  Method method = Method::grid;
};

/// The label of noise, and so not an id.
inline constexpr GlobalId no_global_group = ~GlobalId{0};

struct RankGroups {
  /// For each own point, the lowest id in its group, or `no_global_group`.
  Buffer<GlobalId> labels;
  /// Over all ranks.
  Offset count = 0;
  Offset noise = 0;
};

namespace detail {

template <class Real>
KITH_API RankList list_over(Context& context, const Communicator& world,
                            const SearchSets<Real>& sets, const GlobalIds& ids,
                            const SearchOptions& options);
template <class Real>
KITH_API RankCounts count_over(Context& context, const Communicator& world,
                               const SearchSets<Real>& sets, const GlobalIds& ids,
                               const SearchOptions& options);
template <class Real>
KITH_API RankList nearest_over(Context& context, const Communicator& world,
                               const SearchSets<Real>& sets, const GlobalIds& ids,
                               const NearestOptions& options);
template <class Real>
KITH_API RankGroups groups_over(Context& context, const Communicator& world,
                                const PointsView<Real>& points, const GlobalIds& ids,
                                const GroupOptions& options);

}  // namespace detail

template <SearchPoints Points>
[[nodiscard]] RankList find_neighbours(Context& context, const Communicator& world,
                                       const Points& points, const GlobalIds& ids,
                                       const SearchOptions& options) {
  return detail::list_over<RealOf<Points>>(context, world, {view_points(points)}, ids, options);
}

template <SearchPoints Points, QueriesFor<Points> Queries>
[[nodiscard]] RankList find_neighbours(Context& context, const Communicator& world,
                                       const Queries& queries, const Points& points,
                                       const GlobalIds& ids, const SearchOptions& options) {
  return detail::list_over<RealOf<Points>>(
      context, world, {view_points(points), view_points(queries)}, ids, options);
}

template <SearchPoints Points>
[[nodiscard]] RankCounts count_neighbours(Context& context, const Communicator& world,
                                          const Points& points, const GlobalIds& ids,
                                          const SearchOptions& options) {
  return detail::count_over<RealOf<Points>>(context, world, {view_points(points)}, ids, options);
}

template <SearchPoints Points, QueriesFor<Points> Queries>
[[nodiscard]] RankCounts count_neighbours(Context& context, const Communicator& world,
                                          const Queries& queries, const Points& points,
                                          const GlobalIds& ids, const SearchOptions& options) {
  return detail::count_over<RealOf<Points>>(
      context, world, {view_points(points), view_points(queries)}, ids, options);
}

/// Ties go to the lower id.
template <SearchPoints Points>
[[nodiscard]] RankList nearest(Context& context, const Communicator& world, const Points& points,
                               const GlobalIds& ids, const NearestOptions& options) {
  return detail::nearest_over<RealOf<Points>>(context, world, {view_points(points)}, ids, options);
}

template <SearchPoints Points, QueriesFor<Points> Queries>
[[nodiscard]] RankList nearest(Context& context, const Communicator& world, const Queries& queries,
                               const Points& points, const GlobalIds& ids,
                               const NearestOptions& options) {
  return detail::nearest_over<RealOf<Points>>(
      context, world, {view_points(points), view_points(queries)}, ids, options);
}

template <SearchPoints Points>
[[nodiscard]] RankGroups find_groups(Context& context, const Communicator& world,
                                     const Points& points, const GlobalIds& ids,
                                     const GroupOptions& options) {
  return detail::groups_over(context, world, view_points(points), ids, options);
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// The rows of the owned points, over a stored halo. `points` and the arrays of `options` are with
/// ghosts, and refreshed; a half list needs `global_ids`. Throws std::invalid_argument if the halo
/// does not cover the points or was made for a shorter range or another cell.
template <SearchPoints Points, class... Filter>
  requires OptionalFilter<RealOf<Points>, Filter...>
void rebuild(Context& context, NeighbourList& list, const Halo& halo, const Points& points,
             SearchOptions options, const Filter&... filter) {
  halo.world().together([&] {
    const auto staged = stage(context, view_points(points), "points");
    halo.check_search(context, staged.view(), options);
    options.rows = IndexRange{0, halo.owned()};
    rebuild(context, list, staged.view(), options, filter...);
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
