// Chooses between the grid and the tree.
#pragma once

#include "kith/gridsearch/grid.hpp"
#include "kith/radixtree/points.hpp"

namespace kith::detail {

/// The method that is likely to be faster. It depends on the input alone.
template <class Real>
KITH_API Method faster_method(Context& context, const SearchInput<Real>& input);

/// Builds the search that the options ask for, and returns `use(search)`.
template <Precision Real, std::invocable<const Grid<Real>&> Use>
auto with_search(Context& context, const SearchSets<Real>& sets, const SearchOptions& options,
                 Purpose purpose, const Use& use) {
  SearchInput<Real> input = prepare_search(context, sets, options, purpose);
  const Method method =
      options.method == Method::automatic ? faster_method(context, input) : options.method;
  // Named, so that the input's scratch memory is released before they are used.
  if (method == Method::tree) {
    const TreeSearch<Real> search(context, std::move(input), options.contents);
    return use(search);
  }
  const Grid<Real> search(context, std::move(input), options.contents);
  return use(search);
}

}  // namespace kith::detail
