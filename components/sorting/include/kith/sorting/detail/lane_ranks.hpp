// Sorts a few hundred keys with one group of lanes. Each key counts those that come before it,
// which takes no branches and no traffic between lanes.
#pragma once

#include <array>

#include "kith/buffer/execution/warp_lanes.hpp"

namespace kith::detail {

/// Keys that are numbers below 2^31 - 1. Both kinds of keys must be readable for a group's size
/// past their end.
struct IndexKeys {
  const Index* keys;

  template <LanesType Lanes>
  KITH_INLINE auto load(std::size_t slots) const {
    return Lanes::load_indices(keys, slots);
  }

  /// With `exactly`, a key also comes before an equal one in the lanes of `wins_tie`.
  template <LanesType Lanes, bool exactly>
  KITH_INLINE auto comes_before(Index number, typename Lanes::Indices own,
                                typename Lanes::Mask wins_tie) const {
    if constexpr (exactly) own = Lanes::select(wins_tie, own + Lanes::splat_index(1), own);
    return Lanes::above(own, Lanes::splat_index(keys[number]));
  }
};

/// Keys that are neither negative nor NaN. Equal ones go by such a number.
template <Precision Real>
struct RealKeys {
  const Real* keys;
  const Index* numbers;

  template <LanesType Lanes>
  struct Loaded {
    typename Lanes::Reals key;
    typename Lanes::Indices number;
  };

  template <LanesType Lanes>
  KITH_INLINE Loaded<Lanes> load(std::size_t slots) const {
    return {Lanes::load(keys, slots), Lanes::load_indices(numbers, slots)};
  }

  template <LanesType Lanes, bool exactly>
  KITH_INLINE auto comes_before(Index number, const Loaded<Lanes>& own,
                                typename Lanes::Mask wins_tie) const {
    if constexpr (exactly)
      return Lanes::precedes(
          Lanes::splat(keys[number]), Lanes::splat_index(numbers[number]), own.key,
          Lanes::select(wins_tie, own.number + Lanes::splat_index(1), own.number));
    else
      return Lanes::below(Lanes::splat(keys[number]), own.key);
  }
};

template <class K, class Lanes>
concept LaneKeys = std::same_as<K, IndexKeys> || std::same_as<K, RealKeys<typename Lanes::Real>>;

/// Ranks `parts` keys in each lane, from `first` on, and returns the sum of this thread's ranks.
template <LanesType Lanes, bool exactly, Index parts, LaneKeys<Lanes> Keys,
          std::invocable<Index, Index> Place>
KITH_INLINE Index rank_some(const Keys& keys, Index count, Index first, const Place& place) {
  const std::size_t slots = Lanes::slots_from(first);
  std::array<decltype(keys.template load<Lanes>(0)), parts> own;
  std::array<typename Lanes::Indices, parts> ranks;
  KITH_UNROLL
  for (Index part = 0; part < parts; ++part) {
    own[part] = keys.template load<Lanes>(slots + part * Lanes::size);
    ranks[part] = Lanes::splat_index(0);
  }
  for (Index other = 0; other < count; ++other) {
    KITH_UNROLL
    for (Index part = 0; part < parts; ++part) {
      const auto is_earlier =
          Lanes::above(Lanes::numbers(slots + part * Lanes::size), Lanes::splat_index(other));
      Lanes::count_in(ranks[part],
                      keys.template comes_before<Lanes, exactly>(other, own[part], is_earlier));
    }
  }
  Index sum = 0;
  KITH_UNROLL
  for (Index part = 0; part < parts; ++part) {
    const auto rank = Lanes::unpack(ranks[part]);
    const Index start = static_cast<Index>(slots) + part * Lanes::size;
    for (Index lane = 0; lane < Lanes::held && start + lane < count; ++lane) {
      place(start + lane, rank[lane]);
      sum += rank[lane];
    }
  }
  return sum;
}

template <LanesType Lanes, bool exactly, LaneKeys<Lanes> Keys, std::invocable<Index, Index> Place>
KITH_INLINE Index rank_all(const Keys& keys, Index count, const Place& place) {
  Index sum = 0;
  Index first = 0;
  const auto rank_while_full = [&]<Index parts>() KITH_INLINE_LAMBDA {
    KITH_NO_UNROLL
    for (; first + (parts - 1) * Lanes::size < count; first += parts * Lanes::size)
      sum += rank_some<Lanes, exactly, parts>(keys, count, first, place);
  };
  if constexpr (!exactly) rank_while_full.template operator()<4>();
  rank_while_full.template operator()<2>();
  rank_while_full.template operator()<1>();
  return Lanes::total(sum);
}

/// Calls `place(number, rank)` for each of `count` keys, which all lanes can see. Equal keys keep
/// their order. It may first make calls with lower ranks, which later ones overwrite.
template <LanesType Lanes, LaneKeys<Lanes> Keys, std::invocable<Index, Index> Place>
KITH_INLINE void rank_in_lanes(const Keys& keys, Index count, const Place& place) {
  // Ties are rare, and show as ranks that fall short of their sum.
  if (rank_all<Lanes, false>(keys, count, place) == count * (count - 1) / 2) return;
  Lanes::barrier();
  rank_all<Lanes, true>(keys, count, place);
}

}  // namespace kith::detail
