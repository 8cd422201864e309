// Turns the flattened forest into labels in the caller's order, and counts the groups.
#pragma once

#include "kith/buffer/execution/team.hpp"
#include "kith/neighbours/groups.hpp"
#include "slot_groups.hpp"
#include "surroundings.hpp"

namespace kith::detail {

/// Each label is its own point already, which spares sparse clouds most of the scattered stores.
template <Precision Real, SearchMode mode>
struct WriteLabels {
  static constexpr Index per_tile = 1024;

  Surroundings<Real, mode> around;
  SlotGroups groups;
  LabelArray labels;
  GroupTally* total;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index tile) const {
    const Index last = std::min(around.slots(), (tile + 1) * per_tile);
    GroupTally tally;
    for (Index slot = tile * per_tile + Team::rank(); slot < last; slot += Team::size) {
      if (around.is_ghost(slot)) continue;
      const Index id = around.id(slot);
      const Index root = groups.forest.parents[slot];
      const Index label = groups.is_core(root) ? groups.lowest[root] : no_group;
      if (label != id) labels.values[id] = label + labels.first_number;
      tally = tally + GroupTally{label == id ? 1U : 0U, label == no_group ? 1U : 0U};
    }
    tally = team_reduce<Team>(tally, GroupTally{}, std::plus<GroupTally>{});
    if (Team::rank() != 0) return;
    atomic_add(&total->groups, tally.groups);
    atomic_add(&total->noise, tally.noise);
  }
};

}  // namespace kith::detail
