// The tuning of the device sort, and the shared memory that follows from it.
#pragma once

#include <array>

#include "columns.hpp"
#include "device/passes.hpp"

namespace kith::detail {

/// These change speed, never answers. Chosen with benchmarks/sorting on an H100.
struct TileShape {
  Index threads;     // at least `radix`
  Index rows;        // keys per thread; more make longer runs of writes, and take more registers
  Index window = 1;  // earlier tiles that a look-back reads at once

  constexpr Index size() const { return threads * rows; }
};

template <KeyWord Word, ValueWord Value>
inline constexpr TileShape large_tiles{.threads = 384,
                                       .rows = sizeof(Word) == 4 && sizeof(Value) <= 4 ? 20 : 14};

/// Counting keeps this many loads in flight per thread, in at most this many tiles.
inline constexpr Index counted_rows = 8;
inline constexpr Index most_counting_tiles = 1056;

using DigitCounts = std::array<Index, radix>;

/// One type for all phases of a sort, so that they share its bytes.
template <KeyWord Word, ValueWord Value, TileShape shape, Index warps>
struct TileMemory {
  union {
    std::array<DigitCounts, sizeof(Word)> of_pass;
    std::array<DigitCounts, warps> of_warp;
    std::array<Word, shape.size()> keys;
    std::array<Value, shape.size()> values;
  };
  /// Added to a key's slot in the sorted tile, gives its position in the output.
  DigitCounts displacement;
};

}  // namespace kith::detail
