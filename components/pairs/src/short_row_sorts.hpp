// Bodies for groups of lanes, each of which sorts a row if it is short.
#pragma once

#include "kith/buffer/execution/groups.hpp"
#include "kith/pairs/detail/entries.hpp"
#include "kith/sorting/detail/lane_ranks.hpp"

namespace kith::detail {

/// Ranking is quadratic, and longer rows would take a GPU's shared memory from other warps.
inline constexpr Index longest_ranked_row = 352;

template <Portable T>
using RowRoom = std::array<T, longest_ranked_row + GroupShape{}.width>;

struct RowsToSort {
  const Offset* offsets;
  Index* entries;
  bool* any_long;

  /// Calls `take(place, entry)` along a short row, and returns it. Any other comes back empty.
  template <LanesType Lanes, std::invocable<Index, Index> Take>
  KITH_INLINE std::span<Index> open(Index row, const Take& take) const {
    const std::span<Index> own(entries + offsets[row], entries + offsets[row + 1]);
    if (own.size() > longest_ranked_row) {
      atomic_store(any_long, true);
      return {};
    }
    const auto length = static_cast<Index>(own.size());
    for (auto place = static_cast<Index>(Lanes::slots_from(0)); place < length;
         place += Lanes::size / Lanes::held)
      take(place, own[place]);
    Lanes::barrier();
    return own;
  }
};

struct SortShortIndices {
  using Real = float;
  struct alignas(16) Scratch {
    RowRoom<Index> ids;
  };
  /// Neighbouring rows share cache lines, and a warp's start takes as long as a short row.
  static constexpr Index rows_per_group = 4;

  RowsToSort rows;
  Index count;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index group, Scratch& room) const {
    const Index last = std::min(count, (group + 1) * rows_per_group);
    KITH_NO_UNROLL
    for (Index number = group * rows_per_group; number < last; ++number) {
      const std::span<Index> row = rows.open<Lanes>(
          number, [&](Index place, Index id) KITH_INLINE_LAMBDA { room.ids[place] = id; });
      rank_in_lanes<Lanes>(IndexKeys{room.ids.data()}, static_cast<Index>(row.size()),
                           [&](Index place, Index rank)
                               KITH_INLINE_LAMBDA { row[rank] = room.ids[place]; });
      Lanes::barrier();
    }
  }
};

/// A group for each home's slot.
template <Precision R>
struct SortShortSlots {
  using Real = R;
  struct alignas(16) Scratch {
    RowRoom<Real> squared_distances;
    RowRoom<Index> ids;
    RowRoom<Index> slots;
  };

  RowsToSort rows;
  PairTest<Real> test;
  bool by_distance;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index slot, Scratch& room) const {
    if (test.homes.has(slot, SlotFlags::ghost)) return;
    if constexpr (!in_gpu_pass) {
      const Offset* const soon = offsets_ahead(test, rows.offsets, slot);
      prefetch_row(rows.entries, soon[0], soon[1]);
    }
    const Slotted<Real> home = test.slotted(test.homes, slot);
    std::span<Index> row;
    test.in_cheapest_mode(slot, [&]<SearchMode mode>() KITH_INLINE_LAMBDA {
      row = rows.open<Lanes>(home.id, [&](Index place, Index near) KITH_INLINE_LAMBDA {
        const Pair<Real> pair = test.template pair<mode>(home, test.slotted(test.candidates, near));
        room.squared_distances[place] = pair.squared_distance;
        room.ids[place] = pair.j;
        room.slots[place] = near;
      });
    });
    const auto length = static_cast<Index>(row.size());
    const auto put = [&](Index place, Index rank)
                         KITH_INLINE_LAMBDA { row[rank] = room.slots[place]; };
    if (by_distance)
      rank_in_lanes<Lanes>(RealKeys<Real>{room.squared_distances.data(), room.ids.data()}, length,
                           put);
    else
      rank_in_lanes<Lanes>(IndexKeys{room.ids.data()}, length, put);
  }
};

}  // namespace kith::detail
