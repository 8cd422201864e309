// Objects binned into a grid, as a kernel sees them.
#pragma once

#include "kith/gridsearch/operators/cell_grid.hpp"
#include "kith/gridsearch/operators/slots.hpp"

namespace kith {

/// The slots [first, last), with first <= last.
struct SlotRange {
  Offset first;
  Offset last;
};

/// `slots_of(first, last)` gives the slots of the cells whose ids are in [first, last). It runs in
/// kernels, and always has first < last <= the number of cells.
template <class T>
concept CellTable = Portable<T> && requires(const T& table, Offset cell) {
  { table.slots_of(cell, cell) } -> std::same_as<SlotRange>;
};

/// The plain table: an array of each cell's first slot. A closing entry is not read.
template <std::integral Start>
struct CellStarts {
  const Start* starts;
  Offset cell_count;
  Offset slot_count;

  KITH_INLINE SlotRange slots_of(Offset first, Offset last) const {
    return {static_cast<Offset>(starts[first]),
            last == cell_count ? slot_count : static_cast<Offset>(starts[last])};
  }
};

template <SlotSource Slots, CellTable Table>
struct CellsView {
  using Real = typename Slots::Real;
  using Id = typename Slots::Id;

  CellGrid grid;
  Slots slots;
  Table table;
  Device location;
};

template <SlotSource Slots, CellTable Table>
constexpr CellsView<Slots, Table> view_cells(const CellsView<Slots, Table>& cells) {
  return cells;
}

/// Views a CellList or a SuppliedCells.
template <class Owner>
  requires requires(const Owner& owner) { owner.view().slots; }
auto view_cells(const Owner& owner) {
  return owner.view();
}

/// Anything that `view_cells` accepts.
template <class T>
concept BinnedCells = requires(const T& cells) { view_cells(cells); };

template <BinnedCells Cells>
using CellsViewOf = decltype(view_cells(std::declval<const Cells&>()));

/// An operator whose hooks fit the ids and the precision of `Cells`.
template <class Op, class Cells>
concept OperatorFor =
    SearchOperator<Op, typename CellsViewOf<Cells>::Id, typename CellsViewOf<Cells>::Real>;

}  // namespace kith
