// The steps of `prepare_search`. Each checks its part of the options and adds it to the input.
#pragma once

#include "kith/buffer/memory/staged.hpp"
#include "kith/pairs/detail/search_input.hpp"

namespace kith::detail {

/// No pair's cutoff is below `least`, and no accepted pair is further apart than `reach`.
struct CutoffRange {
  double least;
  double reach;
};

/// The cutoff, radii or types.
template <Precision Real>
CutoffRange add_cutoffs(Context& context, const SearchOptions& options, SearchInput<Real>& input);

/// The kind of list, global ids and the choice of rows.
template <Precision Real>
void add_rows(Context& context, const SearchOptions& options, SearchInput<Real>& input);

/// Systems, periodic cells and the bounds of the search.
template <Precision Real>
void add_space(Context& context, const SearchOptions& options, CutoffRange cutoffs, Purpose purpose,
               SearchInput<Real>& input);

template <Printable... Parts>
[[noreturn]] void refuse_input(const Parts&... parts) {
  throw std::invalid_argument(describe("kith: ", parts...));
}

/// An array with an element for each of `count` points, as the context's kernels see it.
template <Portable T, Portable... Types>
View<const T> stage_per_point(const Context& context, const ArrayOption<Types...>& option,
                              Index count, std::string_view name, KeptAlive& kept) {
  if (!option.is_set()) refuse_input(name, " is not set");
  const View<const T>* const values = option.template get<T>();
  if (values == nullptr) refuse_input(name, " is not in the precision of the points");
  if (values->size() != count)
    refuse_input(name, " has ", values->size(), " elements but its set has ", count, " points");
  return kept.add(stage_input(context, *values, name)).view();
}

template <Portable T>
T element_of(View<const T> values, std::size_t i) {
  return download(values.slice(i, 1)).front();
}

/// Throws if an element of `values` is not below `limit`.
void check_all_below(Context& context, View<const Index> values, Index limit,
                     std::string_view name);

}  // namespace kith::detail
