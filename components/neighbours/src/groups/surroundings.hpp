// Walks a grid for one home that may stop early or pass over most of a run, as a list's walk
// cannot.
#pragma once

#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "tuning.hpp"

namespace kith::detail {

enum class Sides {
  all,
  one,  // enough that one point of each pair meets the other
};

/// Calls `(*on_hits)(hits, slots)` for each load of lanes.
template <class OnHits>
struct CallingSink : SinkDefaults {
  struct Row {};

  const OnHits* on_hits;

  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>&, bool) const {
    return {};
  }
  template <LanesType Lanes, SearchMode>
  KITH_INLINE void take(Row&, typename Lanes::Mask hits, const Candidates<Lanes>& near) const {
    (*on_hits)(hits, near.slots);
  }
};

/// `mode` is open or periodic. A home reaches itself, and every image in range, its own too.
template <Precision Real, SearchMode mode>
class Surroundings {
 public:
  static constexpr bool periodic = mode != SearchMode::open;

  struct Home {
    Index slot;
    bool exposed;
  };

  explicit Surroundings(const StencilWalk<Real, mode>& walk) : walk_(walk) {
    walk_.test.rules.ids = IdTest::of(IdRule::all, true);
  }

  KITH_INLINE Index slots() const { return walk_.test.homes.points.size(); }
  KITH_INLINE Index id(Index slot) const {
    return static_cast<Index>(walk_.test.homes.points[slot].id);
  }
  KITH_INLINE Vec3<Real> position(Index slot) const {
    return walk_.test.homes.points[slot].position;
  }
  KITH_INLINE Index bucket(Index slot) const { return walk_.bucket_of_home[slot]; }
  Index buckets() const { return walk_.stencil.buckets; }
  double link() const { return walk_.test.rules.cutoff; }
  KITH_INLINE bool is_ghost(Index slot) const {
    return periodic && walk_.test.homes.has(slot, SlotFlags::ghost);
  }
  KITH_INLINE Home home(Index slot) const {
    return {slot, periodic && walk_.test.homes.has(slot, SlotFlags::exposed)};
  }

  KITH_INLINE bool reaches(Home home, Index slot) const {
    return walk_.test.template accepts<mode>(home.slot, slot);
  }

  /// If so, the home reaches no slot whose position is in the box.
  KITH_INLINE bool is_out_of_reach(Home home, const Box<Real>& box) const {
    const Vec3<Real> own = position(home.slot);
    const PairRules<Real>& rules = walk_.test.rules;
    return squared_distance(own, nearest_in(box, own)) - rules.squared_cutoff > rules.doubt;
  }

  /// How many of the slots [first, last) the home reaches. It may stop counting at `enough`.
  template <LanesType Lanes>
  KITH_INLINE Index count_reached(Home home, Index first, Index last, Index enough) const {
    constexpr Index step = Lanes::is_simd ? 4 * Lanes::size : group_tuning::crowd_depth;
    Index count = 0;
    const auto tally = [&](typename Lanes::Mask hits, std::size_t)
                           KITH_INLINE_LAMBDA { Lanes::tally(count, hits); };
    KITH_NO_UNROLL
    for (; first < last && count < enough; first += step)
      offer<Lanes, group_tuning::crowd_depth>(home, first, std::min(last, first + step), tally);
    return count;
  }

  /// Calls `visit(slot)` for each of them, in order.
  template <LanesType Lanes, Index depth, std::invocable<Index> Visit>
  KITH_INLINE void for_each_reached(Home home, Index first, Index last, const Visit& visit) const {
    const auto on_hits = [&](typename Lanes::Mask hits, std::size_t slots) KITH_INLINE_LAMBDA {
      if (!Lanes::any(hits)) return;
      std::array<Index, Lanes::size> reached;
      Index count = 0;
      Lanes::append(reached.data(), count, hits, Lanes::numbers(slots));
      for (Index i = 0; i < count; ++i) visit(reached[i]);
    };
    offer<Lanes, depth>(home, first, last, on_hits);
  }

  /// Whether the slot has just the home's neighbours, since it is at the same place.
  KITH_INLINE bool is_twin(Home home, Index slot) const {
    const Vec3<Real> own = position(home.slot);
    const Vec3<Real> other = position(slot);
    return !home.exposed && own[0] == other[0] && own[1] == other[1] && own[2] == other[2];
  }

  /// Whether the `count` slots before the home are all in its own run.
  KITH_INLINE bool follows(Home home, Index count) const {
    const Index* const bucket = walk_.bucket_of_home;
    return home.slot >= count &&
           bucket[home.slot] - bucket[home.slot - count] <= walk_.stencil.run_length / 2;
  }

  /// Calls `visit(first, last)` for the home's own run of slots and then the others, while that
  /// returns true. Returns whether it always did.
  template <std::predicate<Index, Index> Visit>
  KITH_INLINE bool for_each_run(Home home, Sides sides, const Visit& visit) const {
    const Stencil& stencil = walk_.stencil;
    // Ghosts do not search, so a home that may have one for a neighbour looks all round.
    const bool all = sides == Sides::all || home.exposed;
    const Index corner = walk_.bucket_of_home[home.slot] - stencil.centre;
    const Index own = stencil.runs / 2;
    KITH_NO_UNROLL
    for (Index number = 0; number < (all ? stencil.runs : own + 1); ++number) {
      const bool ends_at_home = number == 0 && !all;
      const Index run = number <= own ? own - number : number;
      const Index start = (corner + stencil.run_offset(run)) & stencil.mask;
      const Index end = start + (ends_at_home ? stencil.run_length / 2 + 1 : stencil.run_length);
      bool wraps = end > stencil.buckets;
      const Index last =
          ends_at_home ? home.slot : walk_.starts[wraps ? end - stencil.buckets : end];
      for (Index first = walk_.starts[start];; first = 0, wraps = false) {
        if (!visit(first, wraps ? slots() : last)) return false;
        if (!wraps) break;
      }
    }
    return true;
  }

 private:
  /// `Lanes` is a SIMD register, or one thread that loads `depth` candidates at a time.
  template <LanesType Lanes, Index depth, class OnHits>
  KITH_INLINE void offer(Home home, Index first, Index last, const OnHits& on_hits) const {
    using Own = std::conditional_t<Lanes::is_simd, Lanes, WarpLanes<Real, SoloWarp, 1, depth>>;
    if (first >= last) return;
    const CallingSink<OnHits> sink{{}, &on_hits};
    HomeBatch<Own, 1, mode, CallingSink<OnHits>>(walk_.test, sink, {home.slot, 1, 1, home.exposed})
        .offer(first, last);
  }

  StencilWalk<Real, mode> walk_;
};

}  // namespace kith::detail
