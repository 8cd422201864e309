// What DBSCAN adds to friends-of-friends: which points are cores, and where the others belong.
#pragma once

#include "kith/neighbours/groups.hpp"
#include "slot_groups.hpp"
#include "surroundings.hpp"
#include "tuning.hpp"

namespace kith::detail {

/// Stops counting at `min_points`.
template <Precision R, SearchMode mode>
struct MarkCores {
  using Real = R;

  Surroundings<Real, mode> around;
  std::uint8_t* cores;
  Index min_points;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index slot) const {
    if (around.is_ghost(slot)) return;
    const auto home = around.home(slot);
    Index found = 0;
    around.for_each_run(home, Sides::all, [&](Index first, Index last) KITH_INLINE_LAMBDA {
      found += around.template count_reached<Lanes>(home, first, last, min_points - found);
      return found < min_points;
    });
    cores[slot] = found >= min_points ? 1 : 0;
  }
};

/// Hangs each border point from a root of the flattened forest. Noise stays a root of its own.
template <Precision R, SearchMode mode>
struct AttachBorders {
  using Real = R;

  Surroundings<Real, mode> around;
  SlotGroups groups;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index slot) const {
    if (around.is_ghost(slot) || groups.is_core(slot)) return;
    const auto home = around.home(slot);
    Index lowest_core = no_group;
    Index root = slot;
    around.for_each_run(home, Sides::all, [&](Index first, Index last) KITH_INLINE_LAMBDA {
      around.template for_each_reached<Lanes, group_tuning::run_depth>(
          home, first, last, [&](Index near) KITH_INLINE_LAMBDA {
            if (!groups.is_core(near) || around.id(near) > lowest_core) return;
            lowest_core = around.id(near);
            root = groups.forest.parents[near];
          });
      return true;
    });
    if (root == slot) return;
    groups.forest.parents[slot] = root;
    groups.add_member(root, around.id(slot));
  }
};

}  // namespace kith::detail
