// The tuning of the device sort, and the shared memory that follows from it.
#pragma once

#include <algorithm>
#include <array>

#include "columns.hpp"
#include "device/passes.hpp"

namespace kith::detail {

struct TileShape {
  /// At least `radix`.
  Index threads;
  /// Keys per thread. More make longer runs of writes, and take more registers. With a multiple of
  /// 16, evenly spaced keys would all be staged through the same few banks of shared memory.
  Index rows;
  /// Earlier tiles that a look-back reads at once. More help when all tiles start together.
  Index window;
  /// How many tiles ahead to prefetch, or zero. It pays only with one team to a multiprocessor.
  Index lead = 0;
  /// Of the 48 KiB of shared memory that a kernel may declare.
  Index staging_bytes = 46 * 1024;

  constexpr Index size() const { return threads * rows; }

  /// The rows of a column that pass through shared memory at once.
  constexpr Index staged_rows(std::size_t item_bytes) const {
    const std::size_t rounds = divide_rounding_up(rows, staging_bytes / (threads * item_bytes));
    return static_cast<Index>(divide_rounding_up(rows, rounds));
  }
};

/// These change speed, never answers. Chosen with benchmarks/sorting on an H100, so that a thread
/// fits in 128 registers. Short arrays need many teams; long ones need long runs of writes.
template <KeyWord Word, ValueWord Value>
struct DeviceTuning {
  static constexpr std::size_t pair_bytes = sizeof(Word) + std::max<std::size_t>(sizeof(Value), 4);
  static constexpr Index wide_rows = pair_bytes <= 12 ? 22 : 15;

  static constexpr TileShape small{.threads = 256, .rows = 6, .window = 8};
  static constexpr Index medium_from = 400000;
  static constexpr TileShape medium{
      .threads = 256, .rows = pair_bytes == 8 ? 31 : wide_rows, .window = 1};
  static constexpr Index large_from = pair_bytes == 8 ? 24000000 : 6000000;
  static constexpr TileShape large{.threads = 512, .rows = wide_rows, .window = 2, .lead = 64};
};

/// Counting keeps this many loads in flight per thread, in at most this many tiles.
inline constexpr Index counted_rows = 16;
inline constexpr Index most_counting_tiles = 1056;

using DigitCounts = std::array<Index, radix>;

/// One type for all phases of a sort, so that they share its bytes.
template <KeyWord Word, ValueWord Value, TileShape shape, Index warps>
struct TileMemory {
  union {
    std::array<DigitCounts, sizeof(Word)> of_pass;
    std::array<DigitCounts, warps> of_warp;
    std::array<Word, shape.threads * shape.staged_rows(sizeof(Word))> keys;
    std::array<Value, shape.threads * shape.staged_rows(sizeof(Value))> values;
  };
  /// Added to a key's slot in the sorted tile, gives its position in the output.
  DigitCounts displacement;
};

}  // namespace kith::detail
