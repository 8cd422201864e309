// Refuses a list that cannot fit, as early as that can be known.
#pragma once

#include <functional>

#include "kith/buffer/execution/context.hpp"
#include "kith/pairs/detail/sinks.hpp"

namespace kith::detail {

/// Throws OutOfMemory if they cannot fit.
KITH_API void check_room_for_entries(Context& context, double entries,
                                     std::size_t bytes_each = sizeof(Index));

/// Calls `count(sink)`, which fills `lengths` with at most `most_entries` in all. Throws
/// OutOfMemory as soon as the entries counted so far fit neither in free memory nor in `reusable`
/// entries.
KITH_API void count_within_memory(Context& context, Index* lengths, Offset most_entries,
                                  Offset reusable,
                                  const std::function<void(const CountSink&)>& count);

// A count that is slow for each entry would take long to fill the memory, so a sample goes first.

inline constexpr Index rows_in_a_sample = 64;
using RowSample = std::array<Index, rows_in_a_sample>;

/// Which of `size` rows a sample draws as its `number`th.
KITH_INLINE constexpr Index sampled_place(Index number, Index size) {
  const Index drawn = (number + 1) * (number + 1) * 0x9E3779B9U;
  return static_cast<Index>(Offset{drawn} * size >> 32U);
}

/// Whether there are many rows, and they might not fit.
KITH_API bool is_worth_sampling(Context& context, Index rows, Index longest_row);

/// Throws OutOfMemory if a list that fits gives such lengths less than once in 10^12 samples.
KITH_API void check_room_for_sample(Context& context, RowSample lengths, Index rows);

/// Throws std::invalid_argument if there are too many entries to sort within their rows.
KITH_API void check_sortable(Offset entries);

}  // namespace kith::detail
