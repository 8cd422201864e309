// Which pairs a search keeps, one pair at a time and exactly as documented.
#pragma once

#include "kith/pairs/detail/slot_set.hpp"
#include "kith/pairs/pair.hpp"

namespace kith::detail {

/// Which ids a row keeps.
enum class IdRule { all, others, higher, by_global_id };

/// An IdRule as lanes apply it: a candidate's id passes if, taken as signed numbers,
/// `id ^ (home & mask_from_id) > (home & floor_from_id) + floor`.
struct IdTest {
  Index mask_from_id = 0;
  Index floor_from_id = 0;
  Index floor = ~Index{0};

  /// With `own_images`, a home's own id passes too.
  static constexpr IdTest of(IdRule rule, bool own_images) {
    constexpr Index all = ~Index{0};
    if (rule == IdRule::others) return {all, 0, own_images ? all : 0};
    if (rule == IdRule::higher) return {0, all, own_images ? all : 0};
    return {};
  }
};

/// Some of the slots from `first` on: bit i of a mask stands for slot `first + i`.
struct BatchSlots {
  Index first;           // a valid slot, even if the masks are empty
  Index rows;            // the homes whose rows are opened and closed
  Index searching;       // those of them that are offered candidates
  bool exposed = false;  // whether any has that flag
};

/// A RadiusRule without branches: the cutoff is max(ri + sum * rj, max * rj).
template <Precision Real>
struct RadiusWeights {
  Real sum = 0;
  Real max = 0;

  static KITH_INLINE constexpr RadiusWeights of(RadiusRule rule) {
    return {rule == RadiusRule::sum ? Real{1} : 0, rule == RadiusRule::max ? Real{1} : 0};
  }

  template <LanesType Lanes = OneLane<Real>>
  KITH_INLINE typename Lanes::Reals cutoff(typename Lanes::Reals own,
                                           typename Lanes::Reals other) const {
    return Lanes::max(Lanes::fma(Lanes::splat(sum), other, own), Lanes::splat(max) * other);
  }
};

template <Precision Real>
struct PairRules {
  IdRule id_rule = IdRule::all;
  IdTest ids = {};
  /// The cutoff of a home that has neither a radius nor a type.
  Real cutoff = 0;
  Real squared_cutoff = 0;
  RadiusWeights<Real> radii = {};
  const Real* type_cutoffs = nullptr;
  Index types = 0;
  /// Squared distances between images that are this close to a squared cutoff decide nothing.
  Real doubt = 0;
  bool own_images = false;
  /// Whether SearchMode::radii will do between points that are where the caller put them.
  bool radii_suffice = false;
  LatticeView<Real> lattices = {};        // by home id
  const Index* system_of_home = nullptr;  // by home id
  const Index* system_starts = nullptr;   // of the candidates
};

/// The two sides of a search and its rules.
template <Precision Real>
struct PairTest {
  SlotSetView<Real> homes;
  SlotSetView<Real> candidates;
  PairRules<Real> rules;

  /// The rows of the `count` slots from `first` on.
  template <Index capacity>
  KITH_INLINE BatchSlots batch_at(Index first, Index count) const {
    const Index all = (Index{1} << count) - 1;
    BatchSlots slots{first, all, all};
    if (homes.flags == nullptr) return slots;
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i) {
      const std::uint8_t flags = i < count ? homes.flags[first + i] : 0;
      slots.exposed |= (flags & SlotFlags::exposed) != 0;
      if ((flags & SlotFlags::ghost) != 0) slots.rows ^= Index{1} << i;
      if ((flags & SlotFlags::idle) != 0) slots.searching ^= Index{1} << i;
    }
    return slots;
  }

  /// A home's radius, or its type's row of the table of cutoffs.
  struct Range {
    Real radius;
    const Real* cutoff_by_type;
  };

  KITH_INLINE Range range_of(Index home_slot) const {
    return {homes.radii != nullptr ? homes.radii[home_slot] : rules.cutoff,
            homes.types != nullptr ? rules.type_cutoffs + homes.types[home_slot] * rules.types
                                   : nullptr};
  }

  /// The squared cutoff between a home and each lane's candidate.
  template <LanesType Lanes, SearchMode mode = SearchMode::general>
  KITH_INLINE typename Lanes::Reals squared_cutoffs(const Range& home, std::size_t slots,
                                                    typename Lanes::Mask inside) const {
    auto cutoffs = Lanes::splat(home.radius);
    if (candidates.radii != nullptr) {
      cutoffs = rules.radii.template cutoff<Lanes>(cutoffs, Lanes::load(candidates.radii, slots));
    } else if (mode == SearchMode::general && candidates.types != nullptr) {
      cutoffs =
          Lanes::gather(home.cutoff_by_type, Lanes::load_indices(candidates.types, slots), inside);
    }
    return cutoffs * cutoffs;
  }

  /// Unless it is allowed to `find_origins`, the sets must keep them.
  template <SearchMode mode, bool find_origins = false>
  KITH_INLINE Pair<Real> pair(const Slotted<Real>& home, const Slotted<Real>& near) const {
    Pair<Real> pair{home.id, near.id, {}, difference(home.position, near.position), 0};
    if (mode == SearchMode::periodic ||
        (mode == SearchMode::general && rules.lattices.cells != nullptr)) {
      if (((homes.flags[home.slot] | candidates.flags[near.slot]) & SlotFlags::shifted) != 0) {
        const Lattice<Real>& lattice = rules.lattices.of(home.id);
        const ImageOrigin<Real> from = origin_of<find_origins>(homes, home, lattice);
        const ImageOrigin<Real> to = origin_of<find_origins>(candidates, near, lattice);
        pair.shift = difference(from.shift, to.shift);
        pair.separation = difference(from.given, to.given);
        for (int axis = 0; axis < 3; ++axis)
          pair.separation[axis] += lattice.offset(pair.shift, axis);
      }
    }
    pair.squared_distance = squared_length(pair.separation);
    return pair;
  }

  /// Calls `body.operator()<mode>()` with a mode that will do for the `pair`s of a home's row. A
  /// GPU's threads share one.
  template <class Body>
  KITH_INLINE void in_cheapest_mode(Index home_slot, const Body& body) const {
    if (in_gpu_pass || homes.has(home_slot, SlotFlags::exposed))
      body.template operator()<SearchMode::general>();
    else
      body.template operator()<SearchMode::open>();
  }

  /// Decides a pair that lanes have left in doubt. Its ids are not ruled out by `IdRule`, unless
  /// they are equal or the rule goes by global id.
  template <SearchMode mode>
  KITH_INLINE bool accepts(Index home_slot, Index slot) const {
    const Pair<Real> found =
        pair<mode, !in_gpu_pass>(slotted(homes, home_slot), slotted(candidates, slot));
    if constexpr (mode != SearchMode::general) {
      return found.squared_distance <= rules.squared_cutoff;
    } else {
      if (found.squared_distance > squared_cutoffs<OneLane<Real>>(range_of(home_slot), slot, true))
        return false;
      if (rules.id_rule == IdRule::all) return true;
      if (found.i == found.j)
        return rules.id_rule == IdRule::others ? !is_zero(found.shift)
                                               : leads_positive(found.shift);
      if (rules.id_rule != IdRule::by_global_id) return true;
      const std::uint64_t own = homes.global_ids[home_slot];
      const std::uint64_t other = candidates.global_ids[slot];
      return own < other || (own == other && leads_positive(found.separation));
    }
  }

  static KITH_INLINE Slotted<Real> slotted(const SlotSetView<Real>& set, Index slot) {
    const SlotPoint<Real> point = set.points[slot];
    return {slot, static_cast<Index>(point.id), point.position};
  }

 private:
  template <bool find_origins>
  static KITH_INLINE ImageOrigin<Real> origin_of(const SlotSetView<Real>& set,
                                                 const Slotted<Real>& point,
                                                 const Lattice<Real>& lattice) {
    if ((set.flags[point.slot] & SlotFlags::shifted) == 0) return {point.position, {}};
    if (find_origins && set.origins == nullptr)
      return set.find_origin(lattice, point.id, point.position);
    return set.origins[point.slot];
  }

  template <Coordinate T>
  static KITH_INLINE Vec3<T> difference(const Vec3<T>& from, const Vec3<T>& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  }

  /// Whether the first part that is not zero is positive.
  template <Coordinate T>
  static KITH_INLINE bool leads_positive(const Vec3<T>& parts) {
    if (parts[0] != 0) return parts[0] > 0;
    return parts[1] != 0 ? parts[1] > 0 : parts[2] > 0;
  }
};

}  // namespace kith::detail
