// Points and queries live on the host or in the context's memory; results live in the context's.
// Bad input throws std::invalid_argument, and a list that cannot fit throws OutOfMemory.
#pragma once

#include "kith/gridsearch/grid_lists.hpp"

namespace kith {

/// Row i holds the other points within the cutoff of point i.
template <PointSet Points>
  requires Precision<RealOf<Points>>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const Points& points,
                                            const SearchOptions& options) {
  return grid_list<RealOf<Points>>(context, {view_points(points)}, options);
}

/// Row i holds the points within the cutoff of query i.
template <PointSet Queries, PointSet Points>
  requires Precision<RealOf<Points>> && std::same_as<RealOf<Queries>, RealOf<Points>>
[[nodiscard]] NeighbourList find_neighbours(Context& context, const Queries& queries,
                                            const Points& points, const SearchOptions& options) {
  return grid_list<RealOf<Points>>(context, {view_points(points), view_points(queries)}, options);
}

/// The lengths of the rows that `find_neighbours` would give, without storing them.
template <PointSet Points>
  requires Precision<RealOf<Points>>
[[nodiscard]] NeighbourCounts count_neighbours(Context& context, const Points& points,
                                               const SearchOptions& options) {
  return grid_counts<RealOf<Points>>(context, {view_points(points)}, options);
}

template <PointSet Queries, PointSet Points>
  requires Precision<RealOf<Points>> && std::same_as<RealOf<Queries>, RealOf<Points>>
[[nodiscard]] NeighbourCounts count_neighbours(Context& context, const Queries& queries,
                                               const Points& points, const SearchOptions& options) {
  return grid_counts<RealOf<Points>>(context, {view_points(points), view_points(queries)}, options);
}

}  // namespace kith
