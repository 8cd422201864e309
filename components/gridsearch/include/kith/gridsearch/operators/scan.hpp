// The building blocks of the operator searches. They run on one thread, in any kernel.
#pragma once

#include <algorithm>

#include "kith/gridsearch/operators/cells_view.hpp"
#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/distance.hpp"

namespace kith {

/// The homes start, start + stride, ... below `stop`.
struct Share {
  Offset start;
  Offset stride;
  Offset stop;
};

/// The distance test of one home.
template <Precision Real>
struct WithinCutoff {
  Vec3<Real> centre;
  Real squared_cutoff;
};

struct NoDistanceTest {};

template <class T, class Real>
concept DistanceTest = std::same_as<T, WithinCutoff<Real>> || std::same_as<T, NoDistanceTest>;

/// How a thread works through candidates. It changes the speed, never the calls or their order.
enum class Pace {
  one_by_one,  // needs no memory, which suits a GPU
  batched,     // tests many and then operates, so that a CPU has no branch to mispredict for each
};

namespace detail {

inline constexpr Index batch_size = 128;

/// The full searches never call `near_position`.
template <SearchKind kind, class Op, class Slots>
concept AsksNearPosition =
    !is_full(kind) && HasNearPosition<Op, typename Slots::Id, typename Slots::Real>;

template <SearchKind kind, SlotSource Slots, Portable Op, DistanceTest<typename Slots::Real> Test>
KITH_INLINE bool is_in_range(const Slots& slots, const typename Slots::Entry& near, Op& op,
                             const Test& test) {
  using Real = typename Slots::Real;
  if constexpr (std::same_as<Test, NoDistanceTest>) {
    return true;
  } else if constexpr (AsksNearPosition<kind, Op, Slots>) {
    return squared_distance<Real>(test.centre, op.near_position(near.id)) <= test.squared_cutoff;
  } else {
    static_assert(PositionedSlots<Slots>,
                  "these cells have no positions: the operator needs a near_position hook, or a "
                  "filter in a full search");
    return squared_distance(test.centre, slots.position_of(near)) <= test.squared_cutoff;
  }
}

/// No hook sees a candidate that is not a pair, and an empty slot still has a position to test.
template <SearchKind kind, class Op, class Slots>
concept TestsUnseen = !HasFilter<Op, typename Slots::Id> && !AsksNearPosition<kind, Op, Slots> &&
                      requires(typename Slots::Entry entry) { entry.position; };

template <SearchKind kind, SlotSource Slots, Portable Op, DistanceTest<typename Slots::Real> Test>
KITH_INLINE bool is_pair(const Slots& slots, typename Slots::Id home,
                         const typename Slots::Entry& near, bool other_cell, const Test& test,
                         Op& op) {
  const bool present = near.id != removed_id<typename Slots::Id>;
  if constexpr (TestsUnseen<kind, Op, Slots>) {
    // Making all three tests spares a branch.
    const bool wanted = standard_filter<kind>(home, near.id, other_cell);
    const bool in_range = is_in_range<kind>(slots, near, op, test);
    return (unsigned{present} & unsigned{wanted} & unsigned{in_range}) != 0;
  } else {
    return present && hooks::filter<kind>(op, home, near.id, other_cell) &&
           is_in_range<kind>(slots, near, op, test);
  }
}

template <SearchKind kind, Pace pace, SlotSource Slots, Portable Op, Portable Test>
KITH_INLINE void scan_run(const Slots& slots, const SlotRange& run, typename Slots::Id home,
                          bool other_cell, const Test& test, Op& op,
                          SlotNumber<typename Slots::Id>& count) {
  using Slot = SlotNumber<typename Slots::Id>;
  auto slot = static_cast<Slot>(run.first);
  const auto last = static_cast<Slot>(run.last);
  if constexpr (pace == Pace::batched && TestsUnseen<kind, Op, Slots>) {
    std::array<typename Slots::Id, batch_size> pairs;
    while (slot < last) {
      Index found = 0;
      for (const Slot stop = slot + std::min(last - slot, Slot{batch_size}); slot < stop; ++slot) {
        const auto near = slots.load(slot);
        pairs[found] = near.id;
        found += is_pair<kind>(slots, home, near, other_cell, test, op) ? 1 : 0;
      }
      for (Index pair = 0; pair < found; ++pair) op.operate(home, pairs[pair]);
      count += found;
    }
  } else {
    KITH_NO_UNROLL
    for (; slot != last; ++slot) {  // with <, clang 19 keeps a 64-bit pointer and a trip count
      const auto near = slots.load(slot);
      if (is_pair<kind>(slots, home, near, other_cell, test, op)) {
        op.operate(home, near.id);
        ++count;
      }
    }
  }
}

}  // namespace detail

/// Shows `home` each object in a block of the grid, by ascending cell id and then by slot, and
/// returns the number of `operate` calls. `kind` chooses the default filter.
template <SearchKind kind, Pace pace = Pace::one_by_one, SlotSource Slots, CellTable Table,
          OperatorFor<CellsView<Slots, Table>> Op, DistanceTest<typename Slots::Real> Test>
KITH_INLINE Offset scan_block(const CellsView<Slots, Table>& cells, const CellBlock& block,
                              typename Slots::Id home, bool other_cell, const Test& test, Op& op) {
  if (block.first[2] >= block.last[2]) return 0;
  SlotNumber<typename Slots::Id> count = 0;  // each slot is seen once
  for (Index x = block.first[0]; x < block.last[0]; ++x) {
    for (Index y = block.first[1]; y < block.last[1]; ++y) {
      const Offset column = cells.grid.id_of({x, y, 0});
      const SlotRange run = cells.table.slots_of(column + block.first[2], column + block.last[2]);
      detail::scan_run<kind, pace>(cells.slots, run, home, other_cell, test, op, count);
    }
  }
  return count;
}

namespace detail {

/// The cells of `block` that match `centre` on the axes before `axis`, and lie after or before it
/// on that one. Axis 3 gives the centre itself.
KITH_INLINE CellBlock part_of(CellBlock block, const CellIndex& centre, int axis, bool after) {
  KITH_UNROLL
  for (int each = 0; each < 3; ++each) {
    if (each < axis) block.first[each] = centre[each];
    if (each < axis) block.last[each] = centre[each] + 1;
    if (each == axis && after) block.first[each] = centre[each] + 1;
    if (each == axis && !after) block.last[each] = centre[each];
  }
  return block;
}

/// ceil(cutoff / size) cells on each side of the home's, and more where rounding calls for them.
template <Precision Real>
KITH_INLINE CellBlock whole_stencil(const CellGrid& grid, const Vec3<Real>& position,
                                    double reach) {
  constexpr double without_margin = 1 - 0x1p-16;  // or a cutoff of one cell would count as two
  constexpr double most = ~Index{0};
  const double steps = __builtin_ceil(reach * without_margin / grid.cell_size());
  const CellBlock nominal =
      grid.cells_around(grid.cell_of(position), static_cast<Index>(steps < most ? steps : most));
  const CellBlock needed = grid.cells_near(position, reach);
  const Box<Index> both =
      merge(Box<Index>{nominal.first, nominal.last}, Box<Index>{needed.first, needed.last});
  return {both.low, both.high};
}

/// The blocks are visited in a loop, so that the hooks are inlined once.
template <SearchKind kind, Pace pace, BinnedCells Cells, OperatorFor<Cells> Op, Portable Test>
KITH_INLINE Offset scan_stencil(const Cells& cells, typename Cells::Id home,
                                const Vec3<typename Cells::Real>& position, double reach,
                                const Test& test, Op& op) {
  constexpr bool sees_candidates = HasFilter<Op, typename Cells::Id>;
  const CellBlock stencil = sees_candidates ? whole_stencil(cells.grid, position, reach)
                                            : cells.grid.cells_near(position, reach);
  if constexpr (kind == SearchKind::outsider || (kind == SearchKind::full && !sees_candidates)) {
    return scan_block<kind, pace>(cells, stencil, home, false, test, op);
  } else {
    const CellIndex centre = cells.grid.cell_of(position);
    constexpr int steps = is_forward(kind) ? 4 : 7;
    Offset count = 0;
    KITH_NO_UNROLL
    for (int step = 0; step < steps; ++step) {
      const int axis = step <= 3 ? step : 6 - step;
      const CellBlock part = part_of(stencil, centre, axis, is_forward(kind) || step > 3);
      count += scan_block<kind, pace>(cells, part, home, axis != 3, test, op);
    }
    return count;
  }
}

template <SearchKind kind, Pace pace, BinnedCells Cells, SlotSource Homes, OperatorFor<Cells> Op>
KITH_INLINE Offset search_home(const Cells& cells, const Homes& homes,
                               const typename Homes::Entry& entry,
                               const Cutoff<typename Cells::Real>& cutoff, Op& op) {
  using Id = typename Cells::Id;
  using Real = typename Cells::Real;
  const auto home = static_cast<Id>(entry.id);
  if constexpr (is_full(kind)) hooks::begin(op, home);
  Vec3<Real> position;
  if constexpr (HasHomePosition<Op, Id, Real>) {
    position = op.home_position(home);
  } else {
    static_assert(PositionedSlots<Homes>,
                  "these homes have no positions: the operator needs a home_position hook");
    position = homes.position_of(entry);
  }
  const auto test = [&]() KITH_INLINE_LAMBDA {
    if constexpr (is_full(kind) && HasFilter<Op, Id>)
      return NoDistanceTest{};
    else
      return WithinCutoff<Real>{position, cutoff.squared};
  }();
  const Offset count = scan_stencil<kind, pace>(cells, home, position, cutoff.reach, test, op);
  if constexpr (is_full(kind)) hooks::end(op, home);
  return count;
}

}  // namespace detail

/// Runs a search for one thread's share of the slots of `homes`, and returns the number of
/// `operate` calls. For an insider search `homes` is `cells.slots`. The stride is at least 1.
template <SearchKind kind, Pace pace = Pace::one_by_one, SlotSource Slots, CellTable Table,
          SlotSource Homes, OperatorFor<CellsView<Slots, Table>> Op>
  requires std::same_as<typename Homes::Real, typename Slots::Real>
KITH_INLINE Offset search_share(const CellsView<Slots, Table>& cells, const Homes& homes,
                                const Share& share, const Cutoff<typename Slots::Real>& cutoff,
                                Op& op) {
  using HomeId = typename Homes::Id;
  const Offset stop = share.stop < homes.size() ? share.stop : homes.size();
  Offset count = 0;
  KITH_NO_UNROLL
  for (Offset slot = share.start; slot < stop; slot += share.stride) {
    const auto entry = homes.load(static_cast<SlotNumber<HomeId>>(slot));
    if (entry.id != removed_id<HomeId>)
      count += detail::search_home<kind, pace>(cells, homes, entry, cutoff, op);
  }
  return count;
}

}  // namespace kith
