// Searches that store no list. The function runs in a kernel and takes a Pair, or
// `(i, j, separation, squared_distance)`. It sees exactly the entries of the search's list.
#pragma once

#include "kith/pairs/pair_search.hpp"

namespace kith {
inline namespace KITH_OFFLOAD_NAMESPACE {

/// One thread makes all the calls for one `i`, in the order of its row, so it may write to what
/// belongs to `i`. Writes for `j` need atomics, as do those for `i` once other threads make them.
template <BuiltSearch Search, PairFunction<typename Search::Real> Function>
void for_each_pair(Context& context, const Search& search, const Function& function) {
  search.visit_rows(context, detail::EachPair<typename Search::Real, Function>{function});
}

/// A buffer with each row's sum of `term` over its pairs, from zero and in the row's order: the
/// same bits on every run. A term is a number, a std::array of them, or a struct with `+=`.
template <BuiltSearch Search, PairFunction<typename Search::Real> Term>
[[nodiscard]] auto sum_over_neighbours(Context& context, const Search& search, const Term& term) {
  Buffer<detail::PairResult<typename Search::Real, Term>> sums(context, search.size());
  search.visit_rows(context, detail::SumOfRow<typename Search::Real, Term>{term, sums.data()});
  return sums;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
