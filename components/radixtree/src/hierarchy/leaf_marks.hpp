// Finds where leaves end in a sorted array of codes.
#pragma once

#include <bit>

#include "kith/morton/codes.hpp"
#include "kith/radixtree/detail/tuning.hpp"

namespace kith::detail {

/// 0 after a slot that does not end a leaf, and else the kinship of that leaf and the next.
using LeafMark = std::uint16_t;

/// Marks of one round of sorting span less than this.
inline constexpr LeafMark marks_per_round = 128;

template <MortonCode Code>
struct SortedCodes {
  const Code* codes;
  Index count;
  Index leaf_size;

  /// The mark between elements `i` and `i + 1`, of which the first is in `slot`. Codes that differ
  /// end a leaf if the node that splits there is too large for one. Equal codes split by slot.
  KITH_INLINE Index mark_after(Index i, Index slot) const {
    const Code own = codes[i];
    const Code difference = own ^ codes[i + 1];
    if (difference == 0)
      return ((slot + 1) & (leaf_size - 1)) == 0 ? 65 + std::countl_zero(slot ^ (slot + 1)) : 0;
    const int shared = std::countl_zero(difference);
    const Code below_prefix = ~Code{0} >> shared;
    const auto in_node = [&](Index other)
                             KITH_INLINE_LAMBDA { return (codes[other] ^ own) <= below_prefix; };
    const Index half = leaf_size / 2;
    if (i >= half && i + 1 + half < count && !in_node(i - half) && !in_node(i + 1 + half)) return 0;
    Index first = i;
    for (Index step = half; step > 0; step /= 2) {
      const Index earlier = first > step ? first - step : 0;
      first = in_node(earlier) ? earlier : first;
    }
    return first + leaf_size < count && in_node(first + leaf_size) ? 1 + shared : 0;
  }

  /// Whether element `i` starts too long a stretch of equal codes.
  KITH_INLINE bool crowds(Index i) const {
    return i + most_items_per_code < count && codes[i] == codes[i + most_items_per_code];
  }
};

}  // namespace kith::detail
