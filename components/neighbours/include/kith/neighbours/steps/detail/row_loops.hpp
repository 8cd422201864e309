// Runs a caller's code on the rows of a Verlet list, a thread to a row.
#pragma once

#include <algorithm>

#include "kith/neighbours/steps/detail/tested_entries.hpp"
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
template <Precision Real, EntryFunction<Real> F, class Sum, bool on_host>
struct RowLoop {
  StepPairs<Real> pairs;
  F function;
  Sum* sums;
  const Context* context;  // for the host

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
    const Offset last = pairs.offsets[i + 1];
    if constexpr (on_host) {
      TestedEntries<Real> tested;
      for (Offset first = pairs.offsets[i]; first < last; first += tested.capacity) {
        const auto count = static_cast<Index>(std::min<Offset>(tested.capacity, last - first));
        tested.test(*context, pairs, i, first, count);
        const Index hits = tested.hits();
        if constexpr (forgets)
          for (Index n = 0; n < count - hits; ++n) function.forget(first + tested.miss(n));
        for (Index n = 0; n < hits; ++n) {
          const Index place = tested.hit(n);
          use(tested.pair(i, pairs.indices[first + place], place), first + place);
        }
      }
    } else {
      const StepPoint<Real> home = load_wide(pairs.points + i);
      for (Offset entry = pairs.offsets[i]; entry < last; ++entry) {
        if (const auto found = pairs.at(entry, i, home); found.in_range)
          use(found.pair, entry);
        else if constexpr (forgets)
          function.forget(entry);
      }
    }
  }
};

template <ItemBody Body>
void for_each_row_on_host(const Context& context, Index rows, const Body& body) {
  constexpr Index per_task = 128;
  for_each_on_host(context, divide_rounding_up(rows, per_task), 1, [&](std::size_t task) {
    with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
      const Body local = body;  // so that stores cannot alias it
      const auto first = static_cast<Index>(task * per_task);
      for (Index i = first, last = std::min(rows, first + per_task); i < last; ++i) local(i);
    });
  });
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// As `for_each`, for bodies that apply the distance test.
template <ItemBody OnHost, ItemBody OnDevice>
void for_each_row(Context& context, Index rows, const OnHost& on_host, const OnDevice& on_device) {
  constexpr TeamShape shape{};
  if (context.is_host())
    for_each_row_on_host(context, rows, on_host);
  else
    launch_teams<shape>(context.device(), divide_rounding_up(rows, shape.threads),
                        ItemKernel<OnDevice, Index, shape.threads>{rows, on_device});
}

template <ItemBody Body>
void for_each_row(Context& context, Index rows, const Body& body) {
  for_each_row(context, rows, body, body);
}

template <Precision Real, EntryFunction<Real> F, class Sum>
void run_row_loop(Context& context, const StepPairs<Real>& pairs, const F& function, Sum* sums) {
  for_each_row(context, pairs.rows, RowLoop<Real, F, Sum, true>{pairs, function, sums, &context},
               RowLoop<Real, F, Sum, false>{pairs, function, sums, nullptr});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
