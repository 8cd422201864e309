// Joins the sets of cores that are neighbours, in rounds.
//
// The first round settles every home in a sparse place. A home in a crowd only links to the slots
// just before it, which makes long stretches of consecutive slots that are in one set. In later
// rounds it needs one link to each stretch, and none to a stretch that is in its set already. If a
// run takes it too many steps, it waits for the next round, whose stretches are longer. Afforest
// (Sutton, Ben-Nun and Barak, 2018) skips the edges of a stored graph in the same spirit.
#pragma once

#include "slot_groups.hpp"
#include "surroundings.hpp"
#include "tuning.hpp"

namespace kith::detail {

/// The homes that have runs left to search.
struct Waiting {
  std::uint8_t* slots;
  Index* any;

  KITH_INLINE void set(Index slot, bool waits) const {
    slots[slot] = waits ? 1 : 0;
    if (waits && atomic_load(any) == 0) atomic_store(any, 1);
  }
};

template <Precision R, SearchMode mode>
struct FirstRound {
  using Real = R;
  using Home = typename Surroundings<Real, mode>::Home;

  Surroundings<Real, mode> around;
  SlotGroups groups;
  Waiting waiting;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index slot) const {
    const bool searches = !around.is_ghost(slot) && groups.is_core(slot);
    waiting.set(slot, searches && !settle<Lanes>(around.home(slot)));
  }

 private:
  /// The cores that a home reaches among the slots just before it.
  struct Behind {
    Index count = 0;
    Index nearest = 0;
    Index next = 0;
  };

  template <LanesType Lanes>
  KITH_INLINE bool settle(Home home) const {
    const Behind behind = look_behind<Lanes>(home);
    if (behind.count > 0) {
      const Index own = groups.forest.unite(home.slot, behind.nearest, group_tuning::first_climb);
      if (own == Forest::apart) return false;
      if (around.is_twin(home, behind.nearest)) return true;  // which searches for both
      if (behind.count > 1) groups.forest.unite(own, behind.next, group_tuning::first_climb);
    }
    return behind.count < group_tuning::crowd && link_all<Lanes>(home);
  }

  template <LanesType Lanes>
  KITH_INLINE Behind look_behind(Home home) const {
    constexpr Index slots = group_tuning::slots_behind;
    Behind behind;
    const auto note = [&](Index slot) KITH_INLINE_LAMBDA {
      if (groups.is_core(slot)) behind = {behind.count + 1, slot, behind.nearest};
    };
    if (around.follows(home, slots))
      around.template for_each_reached<Lanes, slots>(home, home.slot - slots, home.slot, note);
    return behind;
  }

  template <LanesType Lanes>
  KITH_INLINE bool link_all(Home home) const {
    Index own = home.slot;
    const auto link = [&](Index slot) KITH_INLINE_LAMBDA {
      if (own != Forest::apart && groups.is_core(slot))
        own = groups.forest.unite(own, slot, group_tuning::first_climb);
    };
    return around.for_each_run(home, Sides::one, [&](Index first, Index last) KITH_INLINE_LAMBDA {
      if (last - first > group_tuning::longest_first_run) return false;
      around.template for_each_reached<Lanes, group_tuning::run_depth>(home, first, last, link);
      return own != Forest::apart;
    });
  }
};

template <Precision R, SearchMode mode>
struct LaterRound {
  using Real = R;
  using Home = typename Surroundings<Real, mode>::Home;

  Surroundings<Real, mode> around;
  SlotGroups groups;
  Waiting waiting;
  /// For each slot, the first of its stretch.
  const Index* stretch_starts;
  /// In one run, and in one climb.
  Index most_steps;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index slot) const {
    if (waiting.slots[slot] == 0) return;
    const Home home = around.home(slot);
    Index own = stretch_starts[slot];
    bool settled = true;
    around.for_each_run(home, Sides::one, [&](Index first, Index last) KITH_INLINE_LAMBDA {
      if (!link_run<Lanes>(home, own, first, last)) settled = false;
      return true;
    });
    waiting.set(slot, !settled);
  }

 private:
  /// Works back from `last`. Each step looks at the sets anew, since other homes are joining them.
  template <LanesType Lanes>
  KITH_INLINE bool link_run(Home home, Index& own, Index first, Index last) const {
    for (Index steps = 0; last > first; ++steps) {
      if (steps == most_steps) return false;
      const Index stretch = stretch_starts[last - 1];
      const Index start = stretch > first ? stretch : first;
      const Index from = last - std::min(last - start, Index{group_tuning::step});
      Index shared = groups.is_core(stretch) ? groups.forest.meet(own, stretch, most_steps) : own;
      if (shared == Forest::apart &&
          around.template count_reached<Lanes>(home, from, last, 1) != 0) {
        shared = groups.forest.unite(own, stretch, most_steps);
        if (shared == Forest::apart) return false;
      }
      last = shared == Forest::apart ? from : start;
      if (shared != Forest::apart) own = shared;
    }
    return true;
  }
};

}  // namespace kith::detail
