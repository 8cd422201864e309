// Tells each tile of a pass how many keys of each digit the tiles before it hold, by decoupled
// look-back (Merrill and Garland 2016). A tile waits only for tiles with lower numbers.
#pragma once

#include <array>

#include "device/passes.hpp"
#include "kith/buffer/execution/atomics.hpp"

namespace kith::detail {

/// A word for each tile and digit: zero until the tile has counted, then its own count, then the
/// sum through the tile. Counts and sums take separate ranges of values, so no bits go to flags.
template <Index tile_size, Index window>
class DigitChain {
 public:
  /// `words` start at zero.
  constexpr explicit DigitChain(Index* words) : words_(words) {}

  KITH_INLINE void clear(Index tile, Index digit) const { *word(tile, digit) = 0; }

  KITH_INLINE void publish(Index tile, Index digit, Index count) const {
    atomic_store(word(tile, digit), first_count + count);
  }

  /// The keys of this digit in earlier tiles. `count` is what this tile published.
  KITH_INLINE Index look_back(Index tile, Index digit, Index count) const {
    const Index before = sum_before(tile, digit);
    // A sum near 2^32 has no code. It stays a count, and later tiles look further back.
    if (before <= ~Index{0} - first_sum - count)
      atomic_store(word(tile, digit), first_sum + before + count);
    return before;
  }

 private:
  static constexpr Index first_count = 1;
  static constexpr Index first_sum = first_count + tile_size + 1;

  KITH_INLINE Index* word(Index tile, Index digit) const {
    return words_ + std::size_t{tile} * radix + digit;
  }

  /// Reads `window` tiles at a time, since each trip to memory is slow.
  KITH_INLINE Index sum_before(Index tile, Index digit) const {
    Index sum = 0;
    for (;; tile -= window) {
      const Index* const own = word(tile, digit);
      std::array<Index, window> codes;
      KITH_UNROLL
      for (Index back = 0; back < window; ++back)
        codes[back] = back < tile ? atomic_load(own - (back + 1) * radix) : first_sum;
      KITH_UNROLL
      for (Index back = 0; back < window; ++back) {
        Index code = codes[back];
        while (code == 0) code = atomic_load(own - (back + 1) * radix);
        if (code >= first_sum) return sum + (code - first_sum);
        sum += code - first_count;
      }
    }
  }

  Index* words_;
};

}  // namespace kith::detail
