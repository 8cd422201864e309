#pragma once

#include "kith/gridsearch.hpp"

namespace kith::testing {

template <Precision Real>
NeighbourList grid_list(Context& context, const SearchSets<Real>& sets,
                        const SearchOptions& options) {
  NeighbourList list;
  Grid<Real>(context, sets, options).build_list(context, list);
  return list;
}

template <Precision Real>
NeighbourCounts grid_counts(Context& context, const SearchSets<Real>& sets,
                            const SearchOptions& options) {
  return Grid<Real>(context, sets, options).count(context);
}

}  // namespace kith::testing
