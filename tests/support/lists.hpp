// Tests that grid and tree share take the class of the search, as `Search`.
#pragma once

#include "kith/pairs.hpp"

namespace kith::testing {

template <template <Precision> class Search, Precision Real>
NeighbourList list_by(Context& context, const SearchSets<Real>& sets,
                      const SearchOptions& options) {
  NeighbourList list;
  Search<Real>(context, sets, options).build_list(context, list);
  return list;
}

template <template <Precision> class Search, Precision Real>
NeighbourCounts counts_by(Context& context, const SearchSets<Real>& sets,
                          const SearchOptions& options) {
  return Search<Real>(context, sets, options).count(context);
}

}  // namespace kith::testing
