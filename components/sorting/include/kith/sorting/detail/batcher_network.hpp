// Batcher's odd-even merge network (1968): the one for the next power of two, without the
// comparators that reach past the end.
#pragma once

#include <utility>

#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {

/// One stage of the merging of sorted runs of length `run`. Its comparators are disjoint, and each
/// spans `gap` positions. Both are powers of two. Comparators are numbered in order of position,
/// with the same numbers at any length, so a length n has none from n / 2 on.
struct BatcherStage {
  Index run;
  Index gap;

  /// Calls `compare(low, high)` if a network of this length has a comparator of this number.
  template <std::unsigned_integral Position, std::invocable<Position, Position> Compare>
  KITH_INLINE constexpr void apply(Position number, Position length, const Compare& compare) const {
    const Position low = 2 * number - (number & (gap - 1)) + (gap == run ? 0 : gap);
    const Position high = low + gap;
    const bool in_one_merge = (low ^ high) / 2 < run;
    if (high < length && in_one_merge) compare(low, high);
  }
};

/// Calls `visit(stage)` for each stage of the network of this length, in order.
template <std::invocable<BatcherStage> Visit>
KITH_INLINE constexpr void for_each_batcher_stage(Index length, const Visit& visit) {
  for (Offset run = 1; run < length; run *= 2)
    for (auto gap = static_cast<Index>(run); gap > 0; gap /= 2)
      visit(BatcherStage{static_cast<Index>(run), gap});
}

/// A comparator: swaps two pairs if the later key is strictly less.
template <Portable Key, Portable Value, std::predicate<const Key&, const Key&> Less>
struct CompareExchange {
  Key* keys;
  Value* values;
  Less less;

  KITH_INLINE void operator()(std::size_t low, std::size_t high) const {
    if (!less(std::as_const(keys[high]), std::as_const(keys[low]))) return;
    std::swap(keys[low], keys[high]);
    if constexpr (has_values<Value>) std::swap(values[low], values[high]);
  }
};

}  // namespace kith::detail
