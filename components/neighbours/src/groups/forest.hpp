// Lock-free union-find over slots. A parent is never above its child, a root changes only by
// compare-and-swap, and any other slot only ever takes an ancestor for its parent.
#pragma once

#include <utility>

#include "kith/buffer/execution/atomics.hpp"

namespace kith::detail {

struct Forest {
  static constexpr Index apart = ~Index{0};

  Index* parents;

  /// Joins two sets and returns an ancestor of both slots; or gives up after `most_steps`, and
  /// returns `apart`. One GPU thread that climbs a long chain would keep all the others waiting.
  KITH_INLINE Index unite(Index a, Index b, Index most_steps = apart) const {
    return climb<true>(a, b, most_steps);
  }

  /// An ancestor of both slots, or `apart` if none was found.
  KITH_INLINE Index meet(Index a, Index b, Index most_steps) const {
    return climb<false>(a, b, most_steps);
  }

  /// Makes a slot's root its parent, and returns it, while no sets are being joined. Each step is
  /// stored, so threads that flatten one long chain together halve it with each of theirs.
  KITH_INLINE Index flatten(Index slot) const {
    Index parent = atomic_load(parents + slot);
    if (parent == slot) return slot;
    for (Index next = atomic_load(parents + parent); next != parent;
         next = atomic_load(parents + parent)) {
      parent = next;
      atomic_store(parents + slot, parent);
    }
    return parent;
  }

 private:
  /// Rem's order, with path splitting: the higher slot climbs, until the two meet. So the root of a
  /// large set, for which every thread would queue, is seldom read.
  template <bool joins>
  KITH_INLINE Index climb(Index a, Index b, Index most_steps) const {
    Index under_a = apart;
    Index under_b = apart;
    for (Index steps = 0; a != b; ++steps) {
      if (steps == most_steps) return apart;
      if (a < b) {
        std::swap(a, b);
        std::swap(under_a, under_b);
      }
      const Index parent =
          joins ? atomic_update(parents + a, [=](Index seen) { return seen == a ? b : seen; })
                : atomic_load(parents + a);
      if (parent == a) return joins ? b : apart;
      if (under_a != apart) atomic_store(parents + under_a, parent);
      under_a = std::exchange(a, parent);
    }
    return a;
  }
};

}  // namespace kith::detail
