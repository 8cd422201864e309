// Keeps the points that may be among the nearest of one query, unsorted, with a point in each lane.
#pragma once

#include <bit>

#include "kith/radixtree/points/nearest_heap.hpp"

namespace kith::detail {

template <Precision Real, Index capacity>
struct alignas(16) ShortlistRoom {
  std::array<Real, capacity> squared_distances;
  std::array<Index, capacity> ids;
};

/// A Collector. It takes every point within its bound, and lowers the bound as it fills up.
template <LanesType Lanes, Index capacity>
class Shortlist {
 public:
  using Real = typename Lanes::Real;
  using Reals = typename Lanes::Reals;
  using Indices = typename Lanes::Indices;
  using Mask = typename Lanes::Mask;

  /// `except` is not a neighbour, though its images are.
  KITH_INLINE Shortlist(ShortlistRoom<Real, capacity>& room, Index k, Real squared_limit,
                        Index except)
      : room_(room), k_(k), except_(except), bound_(squared_limit), full_at_(full_after(k)) {}

  KITH_INLINE Reals bound() const { return Lanes::splat(bound_); }

  KITH_INLINE bool wants(Reals squared_gaps, const FittedNode<Real>&) const {
    return Lanes::any(Lanes::at_most(squared_gaps, bound()));
  }

  KITH_INLINE void offer_each(Indices ids, const Sighting<Lanes>& seen, Mask inside,
                              bool first_step) {
    const Mask is_other = Lanes::above(Lanes::exclusive_or(ids, except_),
                                       Lanes::splat_index(first_step ? 0 : ~Index{0}));
    keep(ids, seen.squared_distance, Lanes::both(inside, is_other));
    if (size_ < full_at_) return;
    narrow(k_ / 8);
    full_at_ = full_after(size_);
    if (size_ + Lanes::size < full_at_) return;
    // Too many points tie.
    size_ = 0;
    bound_ = -1;
  }

  /// Ends the search, and returns how many points are left: fewer than k if it failed.
  KITH_INLINE Index finish() {
    // Ranking takes whole groups of points.
    const Index spare = Lanes::size - 1 - (k_ + k_ / 32 - 1) % Lanes::size + k_ / 32;
    if (size_ > k_ + spare) narrow(spare);
    Lanes::barrier();
    return size_;
  }

 private:
  using Bits = std::conditional_t<sizeof(Real) == 4, Index, Offset>;

  /// A bound, and the points within it.
  struct Trial {
    Real bound;
    Index points;
  };

  KITH_INLINE Index full_after(Index size) const {
    return std::min(size + std::max<Index>(k_ / 2, 48), capacity - 2 * Lanes::size);
  }

  KITH_INLINE void keep(Indices ids, Reals squared_distances, Mask mask) {
    Lanes::append_both(room_.ids.data(), room_.squared_distances.data(), size_,
                       Lanes::both(mask, Lanes::at_most(squared_distances, bound())), ids,
                       squared_distances);
  }

  /// Calls `visit(slots, squared_distances, inside)` for the first `count` points.
  template <class Visit>
  KITH_INLINE void sweep(Index count, const Visit& visit) const {
    Lanes::template sweep<true>(0, count, [&](std::size_t slots, Mask inside) KITH_INLINE_LAMBDA {
      visit(slots, Lanes::load(room_.squared_distances.data(), slots), inside);
    });
  }

  KITH_INLINE Trial try_bound(Real bound) const {
    Index within = 0;
    sweep(size_, [&](std::size_t, Reals squares, Mask inside) KITH_INLINE_LAMBDA {
      Lanes::tally(within, Lanes::both(inside, Lanes::at_most(squares, Lanes::splat(bound))));
    });
    return {bound, Lanes::total(within)};
  }

  KITH_INLINE Real furthest() const {
    Reals most = Lanes::splat(0);
    sweep(size_, [&](std::size_t, Reals squares, Mask inside) KITH_INLINE_LAMBDA {
      most = Lanes::select(inside, Lanes::max(most, squares), most);
    });
    return Lanes::highest(most);
  }

  /// Lowers the bound until it leaves k points and at most `spare` more, or as near as it can.
  KITH_INLINE void narrow(Index spare) {
    constexpr Index interpolations = 4;
    constexpr Index most_trials = 24;
    Lanes::barrier();
    Trial low{0, 0};
    Trial high{furthest(), size_};
    KITH_NO_UNROLL
    for (Index trials = 0; trials < most_trials && high.points > k_ + spare; ++trials) {
      // Halving the bits copes with distances that span many decades.
      const Bits low_bits = std::bit_cast<Bits>(low.bound);
      const Bits apart = std::bit_cast<Bits>(high.bound) - low_bits;
      if (apart < 2) break;
      const Index aim = k_ + spare / 2;
      const float share =
          static_cast<float>(aim - low.points) / static_cast<float>(high.points - low.points);
      const Trial trial = try_bound(trials < interpolations || trials % 2 != 0
                                        ? low.bound + (high.bound - low.bound) * share
                                        : std::bit_cast<Real>(low_bits + apart / 2));
      if (trial.points >= k_)
        high = trial;
      else
        low = trial;
    }
    bound_ = high.bound;
    sweep(std::exchange(size_, 0),
          [&](std::size_t slots, Reals squares, Mask inside) KITH_INLINE_LAMBDA {
            const Indices ids = Lanes::load_indices(room_.ids.data(), slots);
            Lanes::barrier();
            keep(ids, squares, inside);
          });
  }

  ShortlistRoom<Real, capacity>& room_;
  Index k_;
  Index except_;
  Real bound_;
  Index full_at_;
  Index size_ = 0;
};

}  // namespace kith::detail
