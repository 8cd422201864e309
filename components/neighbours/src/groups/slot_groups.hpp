// What the kernels that find groups know of each slot.
#pragma once

#include "forest.hpp"

namespace kith::detail {

/// Only cores are linked. A ghost is a core if its point is, and is then in that point's set.
struct SlotGroups {
  Forest forest;
  /// The id of some member of the slot's set. After flattening, a root has the lowest.
  Index* lowest;
  /// Null if every slot is a core.
  std::uint8_t* cores;

  KITH_INLINE bool is_core(Index slot) const { return cores == nullptr || cores[slot] != 0; }

  /// Most members of a large set only read.
  KITH_INLINE void add_member(Index root, Index id) const {
    if (id < atomic_load(lowest + root)) atomic_min(lowest + root, id);
  }
};

}  // namespace kith::detail
