// Searches in one call that store no list. They see exactly the entries of `find_neighbours`, and
// are otherwise as those of a Grid or a TreeSearch.
#pragma once

#include "kith/neighbours/find_neighbours.hpp"

namespace kith {
inline namespace KITH_OFFLOAD_NAMESPACE {

template <SearchPoints Points, PairFunction<RealOf<Points>> Function>
void for_each_pair(Context& context, const Points& points, const SearchOptions& options,
                   const Function& function) {
  detail::with_search<RealOf<Points>>(
      context, {view_points(points)}, options, detail::Purpose::any,
      [&](const auto& search) { for_each_pair(context, search, function); });
}

template <SearchPoints Points, QueriesFor<Points> Queries, PairFunction<RealOf<Points>> Function>
void for_each_pair(Context& context, const Queries& queries, const Points& points,
                   const SearchOptions& options, const Function& function) {
  detail::with_search<RealOf<Points>>(
      context, {view_points(points), view_points(queries)}, options, detail::Purpose::any,
      [&](const auto& search) { for_each_pair(context, search, function); });
}

template <SearchPoints Points, PairFunction<RealOf<Points>> Term>
[[nodiscard]] auto sum_over_neighbours(Context& context, const Points& points,
                                       const SearchOptions& options, const Term& term) {
  return detail::with_search<RealOf<Points>>(
      context, {view_points(points)}, options, detail::Purpose::any,
      [&](const auto& search) { return sum_over_neighbours(context, search, term); });
}

template <SearchPoints Points, QueriesFor<Points> Queries, PairFunction<RealOf<Points>> Term>
[[nodiscard]] auto sum_over_neighbours(Context& context, const Queries& queries,
                                       const Points& points, const SearchOptions& options,
                                       const Term& term) {
  return detail::with_search<RealOf<Points>>(
      context, {view_points(points), view_points(queries)}, options, detail::Purpose::any,
      [&](const auto& search) { return sum_over_neighbours(context, search, term); });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
