// Tests runs of candidates against a few home points at once, so that each candidate is loaded
// once for all of them. Grids and trees only decide which runs to hand over.
#pragma once

#include <array>
#include <limits>

#include "kith/pairs/detail/sinks.hpp"
#include "kith/pairs/detail/slot_points.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::detail {

/// What a search compares, and which pairs it accepts.
template <Precision R, ListKind list_kind>
struct PairTest {
  using Real = R;
  static constexpr ListKind kind = list_kind;

  SlotPointsView<Real> homes;
  SlotPointsView<Real> candidates;
  Real squared_cutoff;
};

template <class T>
concept PairTestType = std::same_as<T, PairTest<typename T::Real, T::kind>>;

/// The open rows of up to `capacity` homes in consecutive slots. All lanes make every call, as do
/// all groups that run in lockstep; a group with nothing to do passes no homes and empty runs.
template <LanesType Lanes, Index capacity, PairTestType Test, Sink S>
class HomeBatch {
 public:
  /// `first` is a valid slot even if `count` is 0.
  KITH_INLINE HomeBatch(const Test& test, const S& sink, Index first, Index count)
      : test_(test), sink_(sink), first_(first), count_(count) {
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i) {
      auto point = test.homes.template at<Lanes>(i < count ? first + i : first);
      if (i >= count) point.position[0] = std::numeric_limits<typename Lanes::Real>::infinity();
      const auto id = static_cast<Index>(point.id);
      homes_[i] = {LanePoints<Lanes>::splat(point.position), id, sink.open(id)};
    }
    if constexpr (Lanes::is_simd) prefetch_rows();
  }

  /// Offers the candidates in slots [first, last) to every row, in order.
  KITH_INLINE void offer(Index first, Index last) {
    if (sink_.skips(last - first)) return;
    Lanes::template sweep<S::lockstep>(
        first, last, [&](std::size_t slots, Mask inside) KITH_INLINE_LAMBDA {
          const Candidates<Lanes> near = test_.candidates.template load<Lanes>(slots);
          KITH_UNROLL
          for (Home& home : homes_) {
            const Mask in_range = Lanes::at_most(squared_distance(home.position, near.positions),
                                                 Lanes::splat(test_.squared_cutoff));
            sink_.template take<Lanes>(
                home.row, Lanes::both(kept(inside, home.id, near.ids), in_range), near.ids);
          }
        });
  }

  KITH_INLINE void close() {
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i)
      sink_.template close<Lanes>(homes_[i].row, {first_ + i, homes_[i].id}, i < count_);
  }

 private:
  using Mask = typename Lanes::Mask;

  struct Home {
    LanePoints<Lanes> position;
    Index id;
    typename S::Row row;
  };

  static KITH_INLINE Mask kept(Mask offered, Index home, typename Lanes::Indices ids) {
    if constexpr (Test::kind == ListKind::full)
      return Lanes::both(offered, Lanes::differ(ids, Lanes::splat_index(home)));
    else if constexpr (Test::kind == ListKind::half)
      return Lanes::both(offered, Lanes::above(ids, Lanes::splat_index(home)));
    else
      return offered;
  }

  /// Rows lie in the caller's order, so each is a cache miss unless it is asked for early.
  KITH_INLINE void prefetch_rows() const {
    constexpr Index ahead = 8;
    const auto id_at = [&](Index slot) KITH_INLINE_LAMBDA {
      const Index last = test_.homes.size() - 1;
      return static_cast<Index>(test_.homes.template at<Lanes>(slot < last ? slot : last).id);
    };
    for (Index slot = first_; slot < first_ + count_; ++slot)
      sink_.template expect<Lanes>(id_at(slot + ahead), id_at(slot + 3 * ahead));
  }

  const Test& test_;
  const S& sink_;
  Index first_;
  Index count_;
  std::array<Home, capacity> homes_;
};

}  // namespace kith::detail
