// How a tile learns the total of all tiles before it.
//
// Level 0 holds the total of each tile, and each higher level the totals of whole strips of the one
// below. Digit k of a tile's number, in base 32, says how many entries of level k it needs. Unlike
// the look-back of Merrill and Garland (2016), the grouping does not depend on timing, and no chain
// of waits is longer than the number of levels. A tile waits only for tiles with lower numbers.
#pragma once

#include "kith/buffer/algorithms/detail/tiles.hpp"
#include "kith/buffer/memory/mailboxes.hpp"

namespace kith::detail {

template <Portable T>
constexpr std::size_t ladder_words(Index tiles) {
  return 2 * std::size_t{tiles} * Mailboxes<T>::words_per_box;
}

template <MonoidType M>
struct Ladder {
  using T = typename M::Value;

  Mailboxes<T> boxes;
  Index tiles;
  M combine;

  KITH_INLINE void post(Index tile, const T& total) const { boxes.post(tile, total); }

  /// The whole team calls this with the total of its tile, and gets that of all earlier tiles.
  /// Each warp reads one level. A team barrier must part two calls.
  template <TeamType Team>
  KITH_INLINE T exchange(Index tile, const T& total) const {
    using Warp = typename Team::Warp;
    struct Levels {
      std::array<T, most_levels> before;
    };
    typename Team::template Shared<Levels> shared;
    if (Team::rank() == 0) post(tile, total);
    const Index levels = levels_of(tile);
    KITH_NO_UNROLL
    for (Index level = Team::rank() / Warp::size; level < levels;
         level += Team::size / Warp::size) {
      const T before = read_level<Warp>(level, tile);
      if (Warp::lane() == 0) shared->before[level] = before;
      if (level == 0 && ends_strip(0, tile)) climb<Warp>(tile, combine(before, total));
    }
    Team::barrier();
    return fold_levels(levels, [&](Index level) { return shared->before[level]; });
  }

  /// For one thread, once every tile but the last has posted: fills the higher levels.
  KITH_INLINE void complete() const {
    for (Index tile = strip_size - 1; tile + 1 < tiles; tile += strip_size)
      climb<SoloWarp>(tile, combine(read_level<SoloWarp>(0, tile), boxes.await(tile)));
  }

  /// For one thread, after `complete`.
  KITH_INLINE T before(Index tile) const {
    return fold_levels(levels_of(tile),
                       [&](Index level) { return read_level<SoloWarp>(level, tile); });
  }

 private:
  static constexpr Index most_levels = divide_rounding_up(32, strip_bits);

  static constexpr Index levels_of(Index tile) {
    return (static_cast<Index>(std::bit_width(tile)) + strip_bits - 1) / strip_bits;
  }
  static constexpr Index entry_of(Index level, Index tile) { return tile >> (strip_bits * level); }
  static constexpr bool ends_strip(Index level, Index tile) {
    return entry_of(level, tile) % strip_size == strip_size - 1;
  }
  constexpr Index first_box(Index level) const { return 2 * tiles - (2 * tiles >> level); }

  /// Combines the entries before the tile's own in its strip of one level.
  template <WarpType Warp>
  KITH_INLINE T read_level(Index level, Index tile) const {
    const Index needed = entry_of(level, tile) % strip_size;
    const Index first = first_box(level) + entry_of(level, tile) - needed;
    const auto entry = [&](Index i) KITH_INLINE_LAMBDA {
      return i < needed ? boxes.await(first + i) : combine.identity;
    };
    if constexpr (Warp::size == 1) {
      std::array<T, strip_size> entries;
      for (Index i = 0; i < strip_size; ++i) entries[i] = entry(i);
      return fold_strip(entries, combine);
    } else {
      return shuffle<Warp>(scan_strip<Warp>(entry(Warp::lane()), combine), strip_size - 1);
    }
  }

  /// Posts the total of each strip that ends with this tile, starting with that of level 0.
  template <WarpType Warp>
  KITH_INLINE void climb(Index tile, T total) const {
    for (Index level = 1;; ++level) {
      if (Warp::lane() == 0) boxes.post(first_box(level) + entry_of(level, tile), total);
      if (!ends_strip(level, tile)) return;
      total = combine(read_level<Warp>(level, tile), total);
    }
  }

  template <std::invocable<Index> Before>
  KITH_INLINE T fold_levels(Index levels, const Before& before) const {
    T value = combine.identity;
    KITH_NO_UNROLL
    for (Index level = levels; level > 0; --level) value = combine(value, before(level - 1));
    return value;
  }
};

}  // namespace kith::detail
