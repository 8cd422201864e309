// Takes a slot map and a cell table that the caller has built.
#pragma once

#include <tuple>

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/memory/staged.hpp"
#include "kith/geometry/points.hpp"
#include "kith/gridsearch/operators/cells_view.hpp"

namespace kith {

/// Views the caller's arrays, and owns a copy of each that had to be brought from the host.
template <BinnedCells Cells, std::movable Copies>
class SuppliedCells {
 public:
  SuppliedCells(const Cells& cells, Copies copies) : cells_(cells), copies_(std::move(copies)) {}

  Cells view() const { return cells_; }

 private:
  Cells cells_;
  Copies copies_;
};

template <class T>
concept SlotMap = Viewable<T> && SearchId<ElementOf<T>>;

/// A CellTable, or an array of each cell's first slot with or without a closing entry.
template <class T>
concept CellTableOrStarts = CellTable<T> || (Viewable<T> && std::integral<ElementOf<T>>);

namespace detail::inline KITH_OFFLOAD_NAMESPACE {

/// The least i in [0, count) for which `is_bad(i)`, or `count`.
template <std::predicate<Offset> Predicate>
Offset first_bad(Context& context, Offset count, const Predicate& is_bad) {
  return transform_reduce(
      context, count, count, [=](Offset i) { return is_bad(i) ? i : count; },
      [](Offset a, Offset b) { return a < b ? a : b; });
}

template <std::integral Start>
void check_starts(Context& context, View<const Start> starts, Offset cells, Offset slots) {
  if (starts.size() != cells && starts.size() - 1 != cells)
    throw std::invalid_argument(describe("kith::supply_cells: 'table' has ", starts.size(),
                                         " entries but the grid has ", cells, " cells"));
  const Offset bad = first_bad(context, starts.size(), [=](Offset cell) {
    const auto start = static_cast<Offset>(starts[cell]);
    if (cell == 0) return start != 0;
    return starts[cell] < starts[cell - 1] || (cell == cells ? start != slots : start > slots);
  });
  if (bad < starts.size())
    throw std::invalid_argument(describe("kith::supply_cells: table[", bad,
                                         "] is out of order; starts rise from 0 to the ", slots,
                                         " slots of 'slot_map'"));
}

template <PositionedSlots Slots, CellTable Table>
void check_slots(Context& context, const CellsView<Slots, Table>& cells) {
  using Id = typename Slots::Id;
  const Offset bad = first_bad(context, cells.slots.size(), [=](Offset slot) {
    const auto entry = cells.slots.load(static_cast<SlotNumber<Id>>(slot));
    if (entry.id == removed_id<Id>) return false;
    if (!lies_below(entry.id, cells.slots.points.size())) return true;
    const Vec3<typename Slots::Real> position = cells.slots.position_of(entry);
    for (const auto coordinate : position)
      if (!__builtin_isfinite(coordinate)) return true;
    const Offset cell = cells.grid.cell_id(position);
    const SlotRange range = cells.table.slots_of(cell, cell + 1);
    return slot < range.first || slot >= range.last || range.last > cells.slots.size();
  });
  if (bad == cells.slots.size()) return;
  throw std::invalid_argument(describe(
      "kith::supply_cells: slot_map[", bad, "] is ", download(cells.slots.ids.slice(bad, 1))[0],
      ", which is not one of the ", cells.slots.points.size(),
      " 'points', or is NaN or infinite, or lies outside the cell that 'table' gives that slot"));
}

/// `copies` keeps `slots` alive.
template <SlotSource Slots, CellTableOrStarts Table, std::movable... Copies>
auto with_table(Context& context, const CellGrid& grid, const Slots& slots, const Table& table,
                Copies... copies) {
  if (slots.size() > std::numeric_limits<SlotNumber<typename Slots::Id>>::max())
    throw std::invalid_argument(describe("kith::supply_cells: 'slot_map' has ", slots.size(),
                                         " slots, too many for 32-bit ids"));
  if constexpr (CellTable<Table>) {
    return SuppliedCells(CellsView<Slots, Table>{grid, slots, table, context.device()},
                         std::tuple<Copies...>(std::move(copies)...));
  } else {
    auto starts = stage_input(context, table, "table");
    check_starts(context, starts.view(), grid.cell_count(), slots.size());
    const CellStarts<ElementOf<Table>> plain{starts.data(), grid.cell_count(), slots.size()};
    return with_table(context, grid, slots, plain, std::move(copies)..., std::move(starts));
  }
}

}  // namespace detail::inline KITH_OFFLOAD_NAMESPACE

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Cells without positions, for operators that have position hooks of type Vec3<Real>.
/// Throws std::invalid_argument if an array of starts does not fit the grid and the slot map.
template <Precision Real, SlotMap Ids, CellTableOrStarts Table>
[[nodiscard]] auto supply_cells(Context& context, const CellGrid& grid, const Ids& slot_map,
                                const Table& table) {
  auto ids = stage_input(context, slot_map, "slot_map");
  const MappedSlots<Real, ElementOf<Ids>> slots{ids.view()};
  return detail::with_table(context, grid, slots, table, std::move(ids));
}

/// Cells whose ids index `points`. Also throws std::invalid_argument if a slot's object is not a
/// finite point in that slot's cell.
template <SlotMap Ids, CellTableOrStarts Table, PointSet Positions>
[[nodiscard]] auto supply_cells(Context& context, const CellGrid& grid, const Ids& slot_map,
                                const Table& table, const Positions& points) {
  auto ids = stage_input(context, slot_map, "slot_map");
  auto staged = stage(context, view_points(points), "points");
  const WithPoints<MappedSlots<RealOf<Positions>, ElementOf<Ids>>> slots{{ids.view()},
                                                                         staged.view()};
  auto cells = detail::with_table(context, grid, slots, table, std::move(ids), std::move(staged));
  detail::check_slots(context, cells.view());
  return cells;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
