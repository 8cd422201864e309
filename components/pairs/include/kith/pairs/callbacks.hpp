// Searches of a grid that store no list. The function runs in a kernel and takes a Pair, or
// `(i, j, separation, squared_distance)`. It sees exactly the entries of the grid's list.
#pragma once

#include "kith/gridsearch/grid.hpp"

namespace kith {
inline namespace KITH_OFFLOAD_NAMESPACE {

/// One thread makes all the calls for one `i`, in the order of its row, so it may write to what
/// belongs to `i`. Writes for `j` need atomics, as do those for `i` once other threads make them.
template <Precision Real, PairFunction<Real> Function>
void for_each_pair(Context& context, const Grid<Real>& grid, const Function& function) {
  grid.visit_rows(context, detail::EachPair<Real, Function>{function});
}

/// For each row, the sum of `term` over its pairs, from zero and in the row's order: the same bits
/// on every run. A term is a number, a std::array of them, or a struct with `+=`.
template <Precision Real, PairFunction<Real> Term>
[[nodiscard]] Buffer<detail::PairResult<Real, Term>> sum_over_neighbours(Context& context,
                                                                         const Grid<Real>& grid,
                                                                         const Term& term) {
  Buffer<detail::PairResult<Real, Term>> sums(context, grid.size());
  grid.visit_rows(context, detail::SumOfRow<Real, Term>{term, sums.data()});
  return sums;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
