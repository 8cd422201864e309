// Runs a caller's code on the rows of a Verlet list, a thread to a row.
#pragma once

#include <algorithm>
#include <bit>

#include "kith/neighbours/steps/detail/step_pairs.hpp"
#include "kith/pairs/detail/pair_visitors.hpp"

namespace kith {

/// A PairFunction, or one that takes `(pair, entry)`.
template <class F, class Real>
concept EntryFunction =
    PairFunction<F, Real> || (Portable<F> && std::invocable<const F&, const Pair<Real>&, Offset>);

namespace detail {

template <Precision Real, EntryFunction<Real> F>
KITH_INLINE auto call_with(const F& function, const Pair<Real>& pair, Offset entry) {
  if constexpr (PairFunction<F, Real>)
    return call_with(function, pair);
  else
    return function(pair, entry);
}

template <Precision Real, EntryFunction<Real> F>
using EntryResult = decltype(call_with(std::declval<const F&>(), Pair<Real>{}, Offset{}));

/// Calls the function for row i's entries that are in range, and adds up its results unless Sum is
/// void. If it has a `forget`, that is called for the other entries.
template <Precision Real, EntryFunction<Real> F, class Sum>
struct RowLoop {
  StepPairs<Real> pairs;
  F function;
  Sum* sums;

  KITH_INLINE void operator()(Index i) const {
    if constexpr (std::is_void_v<Sum>) {
      visit(i, [&](const Pair<Real>& pair, Offset entry)
                   KITH_INLINE_LAMBDA { call_with(function, pair, entry); });
    } else {
      Sum sum{};
      visit(i, [&](const Pair<Real>& pair, Offset entry)
                   KITH_INLINE_LAMBDA { add_to(sum, call_with(function, pair, entry)); });
      sums[i] = sum;
    }
  }

 private:
  static constexpr bool forgets = requires(const F& f) { f.forget(Offset{}); };

  template <std::invocable<Pair<Real>, Offset> Use>
  KITH_INLINE void visit(Index i, const Use& use) const {
    const StepPoint<Real> home = load_wide(pairs.points + i);
    const Offset last = pairs.offsets[i + 1];
    if constexpr (in_gpu_pass) {
      for (Offset entry = pairs.offsets[i]; entry < last; ++entry) {
        if (const auto found = pairs.at(entry, i, home); found.in_range)
          use(found.pair, entry);
        else if constexpr (forgets)
          function.forget(entry);
      }
    } else {
      for (Offset first = pairs.offsets[i]; first < last; first += 64)
        visit_piece(i, home, first, static_cast<Index>(std::min<Offset>(64, last - first)), use);
    }
  }

  /// A CPU cannot predict which entries are in range, so they are all tested before any is used.
  template <std::invocable<Pair<Real>, Offset> Use>
  KITH_INLINE void visit_piece(Index i, const StepPoint<Real>& home, Offset first, Index count,
                               const Use& use) const {
    std::uint64_t hits = 0;
    for (Index k = 0; k < count; ++k)
      hits |= std::uint64_t{pairs.at(first + k, i, home).in_range} << k;
    if constexpr (forgets)
      for (auto left = ~hits & (~std::uint64_t{0} >> (64 - count)); left != 0; left &= left - 1)
        function.forget(first + std::countr_zero(left));
    for (; hits != 0; hits &= hits - 1) {
      const Offset entry = first + std::countr_zero(hits);
      use(pairs.at(entry, i, home).pair, entry);
    }
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// As `for_each`, for a body that applies the distance test.
template <ItemBody Body>
void for_each_row(Context& context, Index rows, const Body& body) {
  if (!context.is_host()) {
    for_each(context, rows, body);
    return;
  }
  constexpr Index per_task = 128;
  for_each_on_host(context, divide_rounding_up(rows, per_task), 1, [&](std::size_t task) {
    with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
      const Body local = body;  // so that stores cannot alias it
      const auto first = static_cast<Index>(task * per_task);
      for (Index i = first, last = std::min(rows, first + per_task); i < last; ++i) local(i);
    });
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
