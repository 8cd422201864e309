// Finds an entry of a row by its neighbour and stored shift, where a point has many images.
#pragma once

#include "kith/pairs/pair.hpp"

namespace kith::detail {

/// A hash table for each row of a list with stored shifts. A row has fewer than 2^32 entries.
struct ImageTable {
  static constexpr Offset places_per_entry = 2;
  static constexpr Index vacant = ~Index{0};

  const Offset* offsets = nullptr;
  const Index* indices = nullptr;
  const Shift* shifts = nullptr;
  /// Entries, counted from the start of their row.
  Index* places = nullptr;

  KITH_INLINE void fill_row(Index row) const {
    const Offset first = offsets[row];
    const Offset last = offsets[row + 1];
    for (Offset at = places_per_entry * first; at < places_per_entry * last; ++at)
      places[at] = vacant;
    for (Offset entry = first; entry < last; ++entry)
      place_of(row, indices[entry], shifts[entry]) = static_cast<Index>(entry - first);
  }

  /// The place that holds this image, or the vacant one that would. The row is not empty.
  KITH_INLINE Index& place_of(Index row, Index neighbour, const Shift& shift) const {
    const Offset first = offsets[row];
    const Offset size = places_per_entry * (offsets[row + 1] - first);
    Index* const own = places + places_per_entry * first;
    const std::uint64_t hash = mix(mix(mix(mix(0, neighbour), shift[0]), shift[1]), shift[2]);
    for (Offset at = hash % size;; at = at + 1 == size ? 0 : at + 1) {
      if (own[at] == vacant) return own[at];
      const Offset entry = first + own[at];
      if (indices[entry] == neighbour && shifts[entry][0] == shift[0] &&
          shifts[entry][1] == shift[1] && shifts[entry][2] == shift[2])
        return own[at];
    }
  }

 private:
  static KITH_INLINE std::uint64_t mix(std::uint64_t hash, Index word) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    hash = (hash + word) * golden_ratio;
    return hash ^ (hash >> 32U);
  }
};

}  // namespace kith::detail
