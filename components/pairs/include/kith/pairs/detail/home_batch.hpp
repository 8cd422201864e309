// Tests runs of candidates against a few home points at once, so that each candidate is loaded
// once for all of them. Grids and trees only decide which runs to hand over.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "kith/pairs/detail/sinks.hpp"
#include "kith/pairs/detail/slot_points.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::detail {

/// What one pass of a search compares, and where the pairs go.
template <Precision R, ListKind list_kind, Sink S>
struct PairSearch {
  using Real = R;
  using SinkType = S;
  static constexpr ListKind kind = list_kind;

  SlotPointsView<Real> homes;
  SlotPointsView<Real> candidates;
  Real squared_cutoff;
  S sink;
};

template <class T>
concept PairSearchType =
    std::same_as<T, PairSearch<typename T::Real, T::kind, typename T::SinkType>>;

/// The open rows of up to `capacity` homes in consecutive slots. All lanes make every call, as do
/// all groups that run in lockstep; a group with nothing to do passes no homes and empty runs.
template <LanesType Lanes, Index capacity, PairSearchType Search>
class HomeBatch {
 public:
  /// `first` is a valid slot even if `count` is 0.
  KITH_INLINE HomeBatch(const Search& search, Index first, Index count)
      : search_(search), count_(count) {
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i) {
      auto point = search.homes.template at<Lanes>(i < count ? first + i : first);
      if (i >= count) point.position[0] = std::numeric_limits<typename Lanes::Real>::infinity();
      const auto id = static_cast<Index>(point.id);
      homes_[i] = {LanePoints<Lanes>::splat(point.position), id, search.sink.open(id)};
    }
    if constexpr (Lanes::is_simd) prefetch_rows(first);
  }

  /// Offers the candidates in slots [first, last) to every row, in order.
  KITH_INLINE void test(Index first, Index last) {
    if (search_.sink.skips(last - first)) return;
 Lanes::template sweep<SinkType::lockstep>(
        first, last, [&](Index slots, typename Lanes::Mask inside) KITH_INLINE_LAMBDA {
          const Candidates<Lanes> near = search_.candidates.template load<Lanes>(slots);
          KITH_UNROLL
          for (Home& home : homes_) {
            const auto in_range = Lanes::at_most(squared_distance(home.position, near.positions),
                                                 Lanes::splat(search_.squared_cutoff));
            search_.sink.template take<Lanes>(
                home.row, kept(Lanes::both(inside, in_range), home.id, near.ids), near.ids);
          }
        });
  }

  KITH_INLINE void close() {
    KITH_UNROLL
    for (Index i = 0; i < capacity; ++i)
      search_.sink.template close<Lanes>(homes_[i].row, homes_[i].id, i < count_);
  }

 private:
  using SinkType = typename Search::SinkType;
  using Mask = typename Lanes::Mask;

  struct Home {
    LanePoints<Lanes> position;
    Index id;
    typename SinkType::Row row;
  };

  static KITH_INLINE Mask kept(Mask hits, Index home, typename Lanes::Indices ids) {
    if constexpr (Search::kind == ListKind::full)
      return Lanes::both(hits, Lanes::differ(ids, Lanes::splat_index(home)));
    else if constexpr (Search::kind == ListKind::half)
      return Lanes::both(hits, Lanes::above(ids, Lanes::splat_index(home)));
    else
      return hits;
  }

  /// Rows lie in the caller's order, so each is a cache miss unless it is asked for early.
  KITH_INLINE void prefetch_rows(Index first) const {
    constexpr Index ahead = 8;
    const auto id_at = [&](Index slot) KITH_INLINE_LAMBDA {
      const Index last = search_.homes.size() - 1;
      return static_cast<Index>(search_.homes.template at<Lanes>(slot < last ? slot : last).id);
    };
    for (Index slot = first; slot < first + count_; ++slot)
      search_.sink.template expect<Lanes>(id_at(slot + ahead), id_at(slot + 3 * ahead));
  }

  const Search& search_;
  Index count_;
  std::array<Home, capacity> homes_;
};

}  // namespace kith::detail
