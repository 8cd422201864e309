// Keeps each lane's nearest points in registers, in order.
#pragma once

#include "kith/radixtree/points/nearest_heap.hpp"

namespace kith::detail {

/// An insertion costs all lanes the same whether one of them has a point to insert or all do. So
/// points wait, up to `patience` in each lane, until some lane has no room for another.
template <LanesType Lanes, Index capacity, Index patience>
class SortedBest {
 public:
  using Real = typename Lanes::Real;
  using Reals = typename Lanes::Reals;
  using Indices = typename Lanes::Indices;
  using Mask = typename Lanes::Mask;

  struct Entry {
    Reals squared_distance;
    Indices id;
  };

  /// The k nearest take the last places. Nothing precedes what is in the others.
  KITH_INLINE SortedBest(Index k, Real squared_limit) {
    KITH_UNROLL
    for (Index place = 0; place < capacity; ++place) {
      const bool is_used = place + k >= capacity;
      best_[place] = {Lanes::splat(is_used ? squared_limit : 0),
                      Lanes::splat_index(is_used ? no_point : 0)};
    }
    KITH_UNROLL
    for (Entry& entry : waiting_) entry = nothing();
  }

  KITH_INLINE const Entry& operator[](Index place) const { return best_[place]; }
  KITH_INLINE const Entry& worst() const { return best_[capacity - 1]; }

  /// Takes the entry in the lanes of `wanted`.
  KITH_INLINE void add(Mask wanted, const Entry& entry) {
    if (!Lanes::any(wanted)) return;
    if (Lanes::any(Lanes::both(wanted, is_something(waiting_[patience - 1])))) insert_newest();
    KITH_UNROLL
    for (Index place = patience - 1; place > 0; --place)
      waiting_[place] = select(wanted, waiting_[place - 1], waiting_[place]);
    waiting_[0] = select(wanted, entry, waiting_[0]);
  }

  /// Inserts all that wait.
  KITH_INLINE void settle() {
    KITH_NO_UNROLL
    while (Lanes::any(is_something(waiting_[0]))) insert_newest();
  }

 private:
  static KITH_INLINE Entry nothing() {
    return {Lanes::splat(std::numeric_limits<Real>::infinity()), Lanes::splat_index(no_point)};
  }

  static KITH_INLINE Mask is_something(const Entry& entry) {
    return Lanes::below(entry.squared_distance, nothing().squared_distance);
  }

  static KITH_INLINE Entry select(Mask mask, const Entry& yes, const Entry& no) {
    return {Lanes::select(mask, yes.squared_distance, no.squared_distance),
            Lanes::select(mask, yes.id, no.id)};
  }

  KITH_INLINE void insert_newest() {
    const Entry entry = waiting_[0];
    KITH_UNROLL
    for (Index place = 0; place + 1 < patience; ++place) waiting_[place] = waiting_[place + 1];
    waiting_[patience - 1] = nothing();

    const auto goes_before = [&](Index place) KITH_INLINE_LAMBDA {
      return Lanes::precedes(entry.squared_distance, entry.id, best_[place].squared_distance,
                             best_[place].id);
    };
    Mask moves = goes_before(capacity - 1);
    KITH_UNROLL
    for (Index place = capacity - 1; place > 0; --place) {
      const Mask earlier_moves = goes_before(place - 1);
      best_[place] = select(moves, select(earlier_moves, best_[place - 1], entry), best_[place]);
      moves = earlier_moves;
    }
    best_[0] = select(moves, entry, best_[0]);
  }

  std::array<Entry, capacity> best_;
  std::array<Entry, patience> waiting_;
};

}  // namespace kith::detail
