// Stable radix sorts. Arrays are on the context's device, or on the host and then staged.
// Bad arguments throw std::invalid_argument, and a lack of memory OutOfMemory, before anything
// moves.
#pragma once

#include "kith/sorting/detail/staged_pairs.hpp"

namespace kith {

/// Sorts the first `n` keys in place. Scratch: a copy of them; on a device, two copies if the
/// compared bits fill 3, 5 or 7 bytes.
template <WritableKeys Keys>
void sort_keys(Context& context, Keys&& keys, std::size_t n, const SortOptions& options = {}) {
  constexpr std::string_view caller = "kith::sort_keys";
  const auto format = detail::format_of<ElementOf<Keys>>(caller, options);
  const Index count = detail::checked_length(caller, "keys", view_of(keys).size(), n);
  const auto staged = stage_in_out(context, view_of(keys).slice(0, count), "keys");
  detail::run_sort(context, {format, count, staged.data(), staged.data()});
  staged.write_back();
}

template <WritableKeys Keys>
void sort_keys(Context& context, Keys&& keys, const SortOptions& options = {}) {
  sort_keys(context, keys, view_of(keys).size(), options);
}

/// Sorts the first `n` keys in place, and moves each value with its key. The arrays do not overlap.
/// Scratch: as for `sort_keys`, of both arrays, and 8 more bytes a pair unless the values are
/// aligned words of 4 or 8 bytes.
template <WritableKeys Keys, Writable Values>
void sort_by_key(Context& context, Keys&& keys, Values&& values, std::size_t n,
                 const SortOptions& options = {}) {
  constexpr std::string_view caller = "kith::sort_by_key";
  const auto format = detail::format_of<ElementOf<Keys>>(caller, options);
  const auto pairs = detail::stage_pairs(context, caller, keys, values, n);
  detail::run_sort(context, detail::job_in_place(format, pairs));
  pairs.write_back();
}

template <WritableKeys Keys, Writable Values>
void sort_by_key(Context& context, Keys&& keys, Values&& values, const SortOptions& options = {}) {
  detail::check_equal_sizes("kith::sort_by_key", view_of(keys).size(), view_of(values).size());
  sort_by_key(context, keys, values, view_of(keys).size(), options);
}

template <SortKey Key>
struct SortedKeys {
  Buffer<Key> keys;
  /// Where each of them was: `keys[i]` is the input's element `order[i]`.
  Buffer<Index> order;
};

/// A sorted copy of `keys` and their order, in the context's memory. Scratch: as much again.
template <KeyArray Keys>
[[nodiscard]] SortedKeys<ElementOf<Keys>> sorted_with_order(Context& context, const Keys& keys,
                                                            const SortOptions& options = {}) {
  const auto [format, count] =
      detail::checked_keys("kith::sorted_with_order", "keys", keys, options);
  const auto staged = stage_input(context, keys, "keys");
  SortedKeys<ElementOf<Keys>> sorted{{context, count}, {context, count}};
  detail::run_sort(context, {format, count, staged.data(), sorted.keys.data(), sizeof(Index),
                             nullptr, sorted.order.data()});
  return sorted;
}

/// The positions of `keys` in sorted order, ties by position, in the context's memory.
template <KeyArray Keys>
[[nodiscard]] Buffer<Index> argsort(Context& context, const Keys& keys,
                                    const SortOptions& options = {}) {
  return sorted_with_order(context, keys, options).order;
}

}  // namespace kith
