// The two loops of a counting sort on one core.
//
// Both load a batch of items before they store anything, so that no load has to wait for the
// address of the store before it.
#pragma once

#include <array>

#include "host/tuning.hpp"
#include "kith/buffer/execution/targets.hpp"

namespace kith::detail {

using BucketCursors = std::array<Index, (1 << host_tuning::widest_digit) + 1>;

/// Calls `use(items)` with arrays that hold `load(i)` for each i in [first, last), in order.
template <std::invocable<std::size_t> Load, class Use>
KITH_INLINE void in_batches(std::size_t first, std::size_t last, Load load, Use use) {
  for (; first + host_tuning::batch <= last; first += host_tuning::batch) {
    std::array<decltype(load(first)), host_tuning::batch> items;
    KITH_UNROLL
    for (std::size_t i = 0; i < host_tuning::batch; ++i) items[i] = load(first + i);
    use(items);
  }
  for (; first < last; ++first) use(std::array{load(first)});
}

/// Calls `count(load(i))` for each i in [first, last).
template <std::invocable<std::size_t> Load, class Count>
KITH_INLINE void count_items(std::size_t first, std::size_t last, Load load, Count count) {
  in_batches(first, last, load, [=](const auto& items) KITH_INLINE_LAMBDA {
    KITH_UNROLL
    for (const auto& item : items) count(item);
  });
}

/// Calls `store(next[bucket_of(item)]++, item)` with `load(i)` for each i in [first, last).
template <std::invocable<std::size_t> Load, class BucketOf, class Store>
KITH_INLINE void deal_items(std::size_t first, std::size_t last, Load load, BucketOf bucket_of,
                            BucketCursors& next, Store store) {
  in_batches(first, last, load,
             [&]<class Item, std::size_t size>(const std::array<Item, size>& items)
                 KITH_INLINE_LAMBDA {
                   std::array<Index, size> slots;
                   KITH_UNROLL
                   for (std::size_t i = 0; i < size; ++i) slots[i] = next[bucket_of(items[i])]++;
                   KITH_UNROLL
                   for (std::size_t i = 0; i < size; ++i) store(slots[i], items[i]);
                 });
}

}  // namespace kith::detail
