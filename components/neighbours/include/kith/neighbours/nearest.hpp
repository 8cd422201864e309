// The k nearest points in one call. It builds a tree; keep a Tree to search the same points again.
#pragma once

#include "kith/neighbours/find_neighbours.hpp"

namespace kith {

/// Row i holds the other points, and in a periodic cell the images, nearest to point i.
template <SearchPoints Points>
[[nodiscard]] NeighbourList nearest(Context& context, const Points& points,
                                    NearestOptions options) {
  const Tree tree(context, points, {.cell = std::exchange(options.cell, std::nullopt)});
  return nearest(context, tree, options);
}

/// Row i holds the points nearest to query i.
template <SearchPoints Points, QueriesFor<Points> Queries>
[[nodiscard]] NeighbourList nearest(Context& context, const Queries& queries, const Points& points,
                                    NearestOptions options) {
  const Tree tree(context, points, {.cell = std::exchange(options.cell, std::nullopt)});
  return nearest(context, queries, tree, options);
}

}  // namespace kith
