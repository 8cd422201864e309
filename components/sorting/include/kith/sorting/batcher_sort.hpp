// Sorts by Batcher's odd-even merge network, for any keys that a comparator orders. They need no
// scratch and are not stable, but every target and the serial version leave the same bytes.
// Whatever the comparator answers, they end, and each value stays with its key.
#pragma once

#include "kith/sorting/detail/batcher_phases.hpp"
#include "kith/sorting/detail/staged_pairs.hpp"

namespace kith {

/// Orders by <, with NaNs last.
struct Ascending {
  template <class Key>
    requires requires(const Key& key) { key < key; }
  KITH_INLINE constexpr bool operator()(const Key& a, const Key& b) const {
    if constexpr (std::floating_point<Key>)
      return a < b || (__builtin_isnan(b) && !__builtin_isnan(a));
    else
      return a < b;
  }
};

/// Called in kernels as `less(a, b)`.
template <class Less, class Keys>
concept ComparatorFor =
    Portable<Less> && std::predicate<const Less&, const ElementOf<Keys>&, const ElementOf<Keys>&>;

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Sorts the first `n` keys in place, and moves each value with its key.
template <Writable Keys, Writable Values, ComparatorFor<Keys> Less = Ascending>
void batcher_sort_by_key(Context& context, Keys&& keys, Values&& values, std::size_t n,
                         Less less = {}) {
  const auto pairs = detail::stage_pairs(context, "kith::batcher_sort_by_key", keys, values, n);
  run_phases<detail::batcher_team>(
      context, detail::BatcherPhases<ElementOf<Keys>, ElementOf<Values>, Less>{
                   {pairs.keys.data(), pairs.values.data(), less}, pairs.count});
  pairs.write_back();
}

template <Writable Keys, Writable Values, ComparatorFor<Keys> Less = Ascending>
void batcher_sort_by_key(Context& context, Keys&& keys, Values&& values, Less less = {}) {
  const std::size_t n = view_of(keys).size();
  detail::check_equal_sizes("kith::batcher_sort_by_key", n, view_of(values).size());
  batcher_sort_by_key(context, keys, values, n, less);
}

/// Sorts the first `n` keys in place.
template <Writable Keys, ComparatorFor<Keys> Less = Ascending>
void batcher_sort_keys(Context& context, Keys&& keys, std::size_t n, Less less = {}) {
  const Index count =
      detail::checked_length("kith::batcher_sort_keys", "keys", view_of(keys).size(), n);
  const auto staged = stage_in_out(context, view_of(keys).slice(0, count), "keys");
  run_phases<detail::batcher_team>(context,
                                   detail::BatcherPhases<ElementOf<Keys>, detail::NoValue, Less>{
                                       {staged.data(), nullptr, less}, count});
  staged.write_back();
}

template <Writable Keys, ComparatorFor<Keys> Less = Ascending>
void batcher_sort_keys(Context& context, Keys&& keys, Less less = {}) {
  batcher_sort_keys(context, keys, view_of(keys).size(), less);
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// The same network, one comparator after another on the calling thread. The arrays are on the
/// host.
template <Writable Keys, Writable Values, ComparatorFor<Keys> Less = Ascending>
void serial_batcher_sort_by_key(Keys&& keys, Values&& values, std::size_t n, Less less = {}) {
  constexpr std::string_view caller = "kith::serial_batcher_sort_by_key";
  detail::checked_length(caller, "keys", view_of(keys).size(), n);
  const Index length = detail::checked_length(caller, "values", view_of(values).size(), n);
  if (n < 2) return;
  if (!view_of(keys).location().is_host() || !view_of(values).location().is_host())
    throw std::invalid_argument(describe(caller, ": 'keys' and 'values' must be on the host"));
  const detail::CompareExchange<ElementOf<Keys>, ElementOf<Values>, Less> compare{
      view_of(keys).data(), view_of(values).data(), less};
  detail::for_each_batcher_stage(length, [&](detail::BatcherStage stage) {
    for (std::size_t number = 0; number < n / 2; ++number) stage.apply(number, n, compare);
  });
}

template <Writable Keys, Writable Values, ComparatorFor<Keys> Less = Ascending>
void serial_batcher_sort_by_key(Keys&& keys, Values&& values, Less less = {}) {
  const std::size_t n = view_of(keys).size();
  detail::check_equal_sizes("kith::serial_batcher_sort_by_key", n, view_of(values).size());
  serial_batcher_sort_by_key(keys, values, n, less);
}

}  // namespace kith
