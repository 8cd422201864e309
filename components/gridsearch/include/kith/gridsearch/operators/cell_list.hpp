// Bins positions into a grid that the caller specifies.
#pragma once

#include "kith/buffer/execution/for_each.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/gridsearch/operators/cells_view.hpp"

namespace kith {

template <class T>
concept CellListId = std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>;

/// The slot map, the cell-start table and a copy of the positions in slot order, in a context's
/// memory. Point i has the id i, and ids ascend within a cell.
template <Precision Real, CellListId Id = Index>
class KITH_API CellList {
 public:
  using Slots = SortedSlots<Real, Id>;

  /// Throws std::invalid_argument for a NaN or infinite coordinate, or for a grid of 2^32 - 1 cells
  /// or more.
  template <PointSet Positions>
    requires std::same_as<RealOf<Positions>, Real>
  CellList(Context& context, const CellGrid& grid, const Positions& points) : grid_(grid) {
    bin(context, view_points(points));
  }

  const CellGrid& grid() const { return grid_; }
  /// The id in each slot.
  View<const Id> slot_map() const { return slot_map_.view(); }
  /// Each cell's first slot, then the number of slots.
  View<const Index> cell_starts() const { return starts_.view(); }

  CellsView<Slots, CellStarts<Index>> view() const {
    return {grid_,
            {entries_.view()},
            {starts_.data(), grid_.cell_count(), entries_.size()},
            starts_.location()};
  }

  /// The slots, for `remove_objects`.
  struct Storage {
    View<typename Slots::Entry> entries;
    View<Id> slot_map;
  };
  Storage storage() { return {entries_.view(), slot_map_.view()}; }

 private:
  void bin(Context& context, const PointsView<Real>& points);

  CellGrid grid_;
  Buffer<typename Slots::Entry> entries_;
  Buffer<Id> slot_map_;
  Buffer<Index> starts_;
};

template <PointSet Positions>
CellList(Context&, const CellGrid&, const Positions&) -> CellList<RealOf<Positions>>;

namespace detail {

/// Throws std::invalid_argument, which says `name`, unless the context runs at `location`.
KITH_API void check_location(const Context& context, Device location, std::string_view name);

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Empties the slot of each object for which `is_removed(id)`, which runs in a kernel.
template <Precision Real, CellListId Id, std::predicate<Id> Predicate>
void remove_objects(Context& context, CellList<Real, Id>& cells, const Predicate& is_removed) {
  detail::check_location(context, cells.view().location, "cells");
  const auto slots = cells.storage();
  for_each(context, slots.slot_map.size(), [=](std::size_t slot) {
    const Id id = slots.slot_map[slot];
    if (id == removed_id<Id> || !is_removed(id)) return;
    slots.slot_map[slot] = removed_id<Id>;
    slots.entries[slot].id = removed_id<Id>;
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
