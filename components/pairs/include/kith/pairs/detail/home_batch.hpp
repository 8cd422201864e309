// Tests runs of candidates against a few home points at once, so that each candidate is loaded
// once for all of them. Grids and trees only decide which runs to hand over.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "kith/pairs/detail/pair_rules.hpp"
#include "kith/pairs/detail/sinks.hpp"

namespace kith::detail {

/// The open rows of up to `capacity` homes. All lanes make every call, as do all groups that run in
/// lockstep; a group with nothing to do passes no homes and empty runs.
template <LanesType Lanes, Index capacity, SearchMode mode, Sink S>
class HomeBatch {
 public:
  using Real = typename Lanes::Real;

  using Steppers = std::conditional_t<Lanes::depth == 1, typename Lanes::Deep, Lanes>;
  static constexpr Index slots_per_step = Steppers::size * Steppers::depth;

  KITH_INLINE HomeBatch(const PairTest<Real>& test, const S& sink, BatchSlots slots)
      : test_(test), sink_(sink), slots_(slots) {
    if constexpr (mode != SearchMode::open) slots_.exposed = Lanes::any_group(slots.exposed);
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i) open(homes_[i], i);
    if constexpr (Lanes::is_simd) prefetch_rows();
  }

  /// Offers the candidates in slots [first, last) to every row, in order.
  KITH_INLINE void offer(Index first, Index last) {
    if constexpr (S::longest_offer == 0) {
      offer_to<Lanes>(first, last);
    } else if (!sink_.skips(last - first)) {
      KITH_NO_UNROLL
      for (; first < last; first += S::longest_offer) {
        const Index end = std::min(first + S::longest_offer, last);
        offer_to<Lanes>(first, end);
        in_cheapest_mode([&]<SearchMode needed>() KITH_INLINE_LAMBDA {
          for (Home& home : homes_) sink_.template flush<Lanes, needed>(home.row, first, end);
        });
      }
    }
  }

  /// The same for a run that may be long, where no other warp is at hand to hide the wait for
  /// loads.
  KITH_INLINE void offer_long(Index first, Index last) {
    if constexpr (!Lanes::is_simd && capacity == 1) {
      constexpr Index step = Lanes::size * Lanes::Deep::depth;
      const Index whole = (last - first) / step * step;
      offer_to<typename Lanes::Deep>(first, first + whole);
      first += whole;
    }
    offer(first, last);
  }

  /// Offers the first `slots_per_step` of them, for threads that go through runs of unlike lengths.
  KITH_INLINE void offer_step(Index first, Index last) {
    in_cheapest_mode([&]<SearchMode needed>() KITH_INLINE_LAMBDA {
      Steppers::take_step(first, last, taker<Steppers, needed>());
    });
  }

  /// Whether the sink has no use for more of any row.
  KITH_INLINE bool have_given_up() const {
    if constexpr (capacity == 1 && requires { sink_.gives_up(homes_[0].row); })
      return sink_.gives_up(homes_[0].row);
    else
      return false;
  }

  KITH_INLINE void close() {
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i)
      sink_.template close<Lanes>(homes_[i].row, {slots_.first + i, homes_[i].id},
                                  has(slots_.rows, i));
  }

 private:
  using Mask = typename Lanes::Mask;
  static constexpr bool general = mode == SearchMode::general;

  struct Home {
    LanePoints<Lanes> position;
    Index slot;
    Index id;
    /// See IdTest.
    Index id_mask, id_floor;
    // The rest is for the general mode.
    Index system_floor = 0, system_end = 0;  // if there are systems
    typename PairTest<Real>::Range range;
    typename S::Row row;
  };

  static KITH_INLINE bool has(Index mask, Index i) { return ((mask >> i) & 1U) != 0; }

  KITH_INLINE void open(Home& home, Index i) {
    const PairRules<Real>& rules = test_.rules;
    home.slot = has(slots_.rows, i) ? slots_.first + i : slots_.first;
    SlotPoint<Real> point = test_.homes.points.template at<Lanes>(home.slot);
    home.id = static_cast<Index>(point.id);
    home.row = sink_.open(Slotted<Real>{home.slot, home.id, point.position}, has(slots_.rows, i));
    if (!has(slots_.searching, i)) point.position[0] = std::numeric_limits<Real>::quiet_NaN();
    home.position = LanePoints<Lanes>::splat(point.position);

    home.id_mask = home.id & rules.ids.mask_from_id;
    home.id_floor = (home.id & rules.ids.floor_from_id) + rules.ids.floor;
    if constexpr (general) {
      home.range = test_.range_of(home.slot);
      if (rules.system_starts == nullptr) return;
      const Index* const system = rules.system_starts + rules.system_of_home[home.id];
      home.system_floor = system[0] - 1;
      home.system_end = system[1];
    }
  }

  /// Between points that are where the caller put them, lanes are exact.
  template <class Body>
  KITH_INLINE void in_cheapest_mode(const Body& body) const {
    if constexpr (mode == SearchMode::periodic)
      if (!slots_.exposed) return body.template operator()<SearchMode::open>();
    if constexpr (general)
      if (!slots_.exposed && test_.rules.radii_suffice)
        return body.template operator()<SearchMode::radii>();
    body.template operator()<mode>();
  }

  /// `Sweepers` are the batch's lanes at any depth.
  template <LanesType Sweepers>
  KITH_INLINE void offer_to(Index first, Index last) {
    if (sink_.skips(last - first)) return;
    in_cheapest_mode([&]<SearchMode needed>() KITH_INLINE_LAMBDA {
      Sweepers::template sweep_in_steps<S::lockstep>(first, last, taker<Sweepers, needed>());
    });
  }

  template <LanesType Sweepers, SearchMode needed>
  KITH_INLINE auto taker() {
    return [this](std::size_t slots, const auto& inside) KITH_INLINE_LAMBDA {
      this->template take<Sweepers, needed>(test_.candidates.points.template load<Sweepers>(slots),
                                            inside);
    };
  }

  /// Lanes decide nearly all pairs. Those that images' rounding or their ids leave in doubt go to
  /// the exact test, one at a time.
  template <LanesType Sweepers, SearchMode needed, class Masks = std::array<Mask, Sweepers::depth>>
  KITH_INLINE void take(const std::array<Candidates<Sweepers>, Sweepers::depth>& near,
                        const Masks& inside) {
    KITH_UNROLL
    for (Home& home : homes_) {
      Masks hits;
      Masks doubts;
      KITH_UNROLL
      for (Index part = 0; part < Sweepers::depth; ++part)
        hits[part] = likely_hits<needed>(home, near[part], inside[part], doubts[part]);
      if constexpr (needed == SearchMode::periodic || needed == SearchMode::general)
        Sweepers::settle(hits, doubts, near[0].slots, [&](Index slot) KITH_INLINE_LAMBDA {
          if constexpr (Lanes::is_simd)
            return accepts_out_of_line(test_, home.slot, slot);
          else
            return test_.template accepts<mode>(home.slot, slot);
        });
      KITH_UNROLL
      for (Index part = 0; part < Sweepers::depth; ++part)
        sink_.template take<Sweepers, needed>(home.row, hits[part], near[part]);
    }
  }

  /// In the periodic and general modes, it also sets `doubts`.
  template <SearchMode needed, LanesType Sweepers>
  KITH_INLINE Mask likely_hits(const Home& home, const Candidates<Sweepers>& near, Mask inside,
                               Mask& doubts) const {
    const PairRules<Real>& rules = test_.rules;
    const auto distances =
        squared_distance({home.position.x, home.position.y, home.position.z}, near.positions);
    // NOLINTNEXTLINE(misc-const-correctness): the general mode narrows it
    Mask allowed = Lanes::both(inside, Lanes::above(Lanes::exclusive_or(near.ids, home.id_mask),
                                                    Lanes::splat_index(home.id_floor)));
    auto limits = Lanes::splat(rules.squared_cutoff);
    if constexpr (needed >= SearchMode::general)
      limits = test_.template squared_cutoffs<Lanes, needed>(home.range, near.slots, inside);
    if constexpr (needed == SearchMode::open || needed == SearchMode::radii) {
      return Lanes::both(allowed, Lanes::at_most(distances, limits));
    } else {
      if constexpr (general) {
        if (rules.system_starts != nullptr)
          allowed = Lanes::both(
              allowed, Lanes::both(Lanes::above(near.ids, Lanes::splat_index(home.system_floor)),
                                   Lanes::above(Lanes::splat_index(home.system_end), near.ids)));
      }
      const auto excess = distances - limits;
      const Mask likely = Lanes::both(allowed, Lanes::at_most(excess, Lanes::splat(rules.doubt)));
      doubts = Lanes::at_most(Lanes::abs(excess), Lanes::splat(rules.doubt));
      if constexpr (general) {
        if (rules.lattices.cells == nullptr) doubts = Lanes::none();
        if (rules.id_rule == IdRule::by_global_id) doubts = likely;
        if (rules.own_images)
          doubts = Lanes::either(
              doubts, Lanes::both(likely, Lanes::above(Lanes::splat_index(1),
                                                       Lanes::exclusive_or(near.ids, home.id))));
      }
      return likely;
    }
  }

  /// Inlined, this rare path would take a CPU's registers from the common one.
  [[gnu::noinline, gnu::cold]] static bool accepts_out_of_line(const PairTest<Real>& test,
                                                               Index home, Index slot) {
    return test.template accepts<mode>(home, slot);
  }

  /// Rows lie in the caller's order, so each is a cache miss unless it is asked for early.
  KITH_INLINE void prefetch_rows() const {
    constexpr Index ahead = 8;
    const auto id_at = [&](Index slot) KITH_INLINE_LAMBDA {
      const Index last = test_.homes.points.size() - 1;
      return static_cast<Index>(
          test_.homes.points.template at<Lanes>(slot < last ? slot : last).id);
    };
    for (Index slot = slots_.first; slot < slots_.first + capacity; ++slot)
      sink_.template expect<Lanes>(id_at(slot + ahead), id_at(slot + 4 * ahead));
  }

  const PairTest<Real>& test_;
  const S& sink_;
  BatchSlots slots_;

  std::array<Home, capacity> homes_;
};

}  // namespace kith::detail
