// Points and queries live on the host or in the context's memory; results live in the context's.
// Bad input throws std::invalid_argument, and a list that cannot fit throws OutOfMemory.
#pragma once

#include "kith/neighbours/method.hpp"

namespace kith {

template <class T>
concept SearchPoints = PointSet<T> && Precision<RealOf<T>>;

template <class T, class Points>
concept QueriesFor = PointSet<T> && std::same_as<RealOf<T>, RealOf<Points>>;

/// No filter, or one. See `PairSearch::build_list`.
template <class Real, class... Filter>
concept OptionalFilter = sizeof...(Filter) <= 1 && (PairFilter<Filter, Real> && ...);

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Replaces `list`, in its own memory where that is large enough. If it throws, `list` is
/// unchanged.
template <Precision Real, class... Filter>
  requires OptionalFilter<Real, Filter...>
void rebuild(Context& context, NeighbourList& list, const SearchSets<Real>& sets,
             const SearchOptions& options, const Filter&... filter) {
  const auto purpose = sizeof...(Filter) == 0 ? detail::Purpose::one_list : detail::Purpose::any;
  detail::with_search(context, sets, options, purpose,
                      [&](const auto& search) { search.build_list(context, list, filter...); });
}

template <SearchPoints Points, class... Filter>
  requires OptionalFilter<RealOf<Points>, Filter...>
void rebuild(Context& context, NeighbourList& list, const Points& points,
             const SearchOptions& options, const Filter&... filter) {
  rebuild(context, list, SearchSets<RealOf<Points>>{view_points(points)}, options, filter...);
}

template <SearchPoints Points, QueriesFor<Points> Queries, class... Filter>
  requires OptionalFilter<RealOf<Points>, Filter...>
void rebuild(Context& context, NeighbourList& list, const Queries& queries, const Points& points,
             const SearchOptions& options, const Filter&... filter) {
  rebuild(context, list, SearchSets<RealOf<Points>>{view_points(points), view_points(queries)},
          options, filter...);
}

/// Row i holds the other points in range of point i.
template <SearchPoints Points, class... Filter>
  requires OptionalFilter<RealOf<Points>, Filter...>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const Points& points,
                                            const SearchOptions& options, const Filter&... filter) {
  NeighbourList list;
  rebuild(context, list, points, options, filter...);
  return list;
}

/// Row i holds the points in range of query i.
template <SearchPoints Points, QueriesFor<Points> Queries, class... Filter>
  requires OptionalFilter<RealOf<Points>, Filter...>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const Queries& queries,
                                            const Points& points, const SearchOptions& options,
                                            const Filter&... filter) {
  NeighbourList list;
  rebuild(context, list, queries, points, options, filter...);
  return list;
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// The lengths of the rows that `find_neighbours` would give, without storing them.
template <Precision Real>
[[nodiscard]] NeighbourCounts count_neighbours(Context& context, const SearchSets<Real>& sets,
                                               const SearchOptions& options) {
  return detail::with_search(context, sets, options, detail::Purpose::one_count,
                             [&](const auto& search) { return search.count(context); });
}

template <SearchPoints Points>
[[nodiscard]] NeighbourCounts count_neighbours(Context& context, const Points& points,
                                               const SearchOptions& options) {
  return count_neighbours(context, SearchSets<RealOf<Points>>{view_points(points)}, options);
}

template <SearchPoints Points, QueriesFor<Points> Queries>
[[nodiscard]] NeighbourCounts count_neighbours(Context& context, const Queries& queries,
                                               const Points& points, const SearchOptions& options) {
  return count_neighbours(
      context, SearchSets<RealOf<Points>>{view_points(points), view_points(queries)}, options);
}

}  // namespace kith
