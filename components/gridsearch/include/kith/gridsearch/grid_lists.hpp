// Lists and counts from the grid. Each call bins the points afresh and keeps nothing.
#pragma once

#include <optional>

#include "kith/geometry/points_view.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith {

/// The sets that a search compares: `points` with itself, or `queries` with `points`. They live on
/// the host or in the context's memory.
template <Precision Real>
struct SearchSets {
  PointsView<Real> points;
  std::optional<PointsView<Real>> queries = {};
};

/// Throws std::invalid_argument for bad input and OutOfMemory for a list that cannot fit.
template <Precision Real>
[[nodiscard]] KITH_API NeighbourList grid_list(Context& context, const SearchSets<Real>& sets,
                                               const SearchOptions& options);

/// The lengths of `grid_list`'s rows, without the memory for their entries.
template <Precision Real>
[[nodiscard]] KITH_API NeighbourCounts grid_counts(Context& context, const SearchSets<Real>& sets,
                                                   const SearchOptions& options);

}  // namespace kith
