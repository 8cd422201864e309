// Loops over the pairs of a Verlet list that are in range at its latest step: exactly those of
// `find_neighbours`, with the same shifts and separations. The function runs in a kernel. One
// thread makes all the calls for one `i`, in the order of its row.
#pragma once

#include "kith/neighbours/steps/detail/row_loops.hpp"
#include "kith/neighbours/steps/pair_history.hpp"

namespace kith {

/// Takes `(pair, value)`, and may change the value.
template <class F, class Real, class T>
concept HistoryFunction = Portable<F> && std::invocable<const F&, const Pair<Real>&, T&>;

namespace detail {

template <Precision Real, Portable T, HistoryFunction<Real, T> F>
struct WithHistory {
  F function;
  T* values;
  T fresh;

  KITH_INLINE auto operator()(const Pair<Real>& pair, Offset entry) const {
    return function(pair, values[entry]);
  }
  KITH_INLINE void forget(Offset entry) const { values[entry] = fresh; }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

template <Precision Real, EntryFunction<Real> Function>
void for_each_pair(Context& context, const VerletList<Real>& list, const Function& function) {
  detail::run_row_loop(context, list.pairs(context), function, static_cast<void*>(nullptr));
}

/// A buffer with each row's sum of `term`, from zero and in the row's order.
template <Precision Real, EntryFunction<Real> Term>
[[nodiscard]] auto sum_over_neighbours(Context& context, const VerletList<Real>& list,
                                       const Term& term) {
  Buffer<detail::EntryResult<Real, Term>> sums(context, list.size());
  detail::run_row_loop(context, list.pairs(context), term, sums.data());
  return sums;
}

/// These two also carry the history over any rebuild, and make it fresh again for each pair that is
/// out of range.
template <Precision Real, Portable T, class Swap, HistoryFunction<Real, T> Function>
void for_each_pair(Context& context, const VerletList<Real>& list, PairHistory<T, Swap>& history,
                   const Function& function) {
  T* const values = history.follow(context, list).data();
  for_each_pair(context, list,
                detail::WithHistory<Real, T, Function>{function, values, history.fresh()});
}

template <Precision Real, Portable T, class Swap, HistoryFunction<Real, T> Term>
[[nodiscard]] auto sum_over_neighbours(Context& context, const VerletList<Real>& list,
                                       PairHistory<T, Swap>& history, const Term& term) {
  T* const values = history.follow(context, list).data();
  return sum_over_neighbours(context, list,
                             detail::WithHistory<Real, T, Term>{term, values, history.fresh()});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
