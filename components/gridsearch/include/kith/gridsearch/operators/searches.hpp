// The searches that call an operator for each pair and store no list.
// Each throws std::invalid_argument for a bad cutoff, for cells on another device, and for an
// operator whose `near_count` or `home_count` disagrees with the sets.
#pragma once

#include "kith/geometry/points.hpp"
#include "kith/gridsearch/operators/cell_list.hpp"
#include "kith/gridsearch/operators/counting.hpp"

namespace kith {

enum class StencilKind {
  whole,    // a home sees all its neighbours
  forward,  // a pair is seen from one of its members
};

namespace detail {

template <SearchKind kind, BinnedCells Cells, SlotSource Homes, OperatorFor<Cells> Op>
struct ShareSearch {
  Cells cells;
  Homes homes;
  Cutoff<typename Cells::Real> cutoff;
  Op op;

  template <TeamType Team>
  KITH_INLINE Offset operator()(Team, const Share& share) const {
    constexpr Pace pace = Team::size == 1 ? Pace::batched : Pace::one_by_one;
    Op own = op;
    return search_share<kind, pace>(cells, homes, share, cutoff, own);
  }
};

template <std::integral Count>
void check_count_hook(const char* hook, Count count, const char* set, Offset size) {
  if (std::cmp_not_equal(count, size))
    throw std::invalid_argument(
        describe("kith: the operator's ", hook, " is ", count, " but '", set, "' has ", size));
}

inline namespace KITH_OFFLOAD_NAMESPACE {

template <SearchKind kind, BinnedCells Cells, SlotSource Homes, OperatorFor<Cells> Op,
          CountDestination Count>
auto run_search(Context& context, const Cells& cells, const Homes& homes, double cutoff,
                const Op& op, const Count& count) {
  check_location(context, cells.location, "cells");
  if constexpr (HasNearCount<Op>)
    check_count_hook("near_count", op.near_count(), "cells", cells.slots.size());
  if constexpr (kind == SearchKind::outsider && HasHomeCount<Op>)
    check_count_hook("home_count", op.home_count(), "homes", homes.size());
  const ShareSearch<kind, Cells, Homes, Op> search{
      cells, homes, checked_cutoff<typename Cells::Real>(cutoff), op};
  return run_shares(context, homes.size(), search, count);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Operates on each home and near object in range. The homes are binned already, in any grid.
template <BinnedCells Cells, BinnedCells Homes, OperatorFor<Cells> Op,
          CountDestination Count = ReturnCount>
  requires(sizeof(typename CellsViewOf<Homes>::Id) <= sizeof(typename CellsViewOf<Cells>::Id))
auto search_outsiders(Context& context, const Cells& cells, const Homes& homes, double cutoff,
                      const Op& op, const Count& count = {}) {
  detail::check_location(context, view_cells(homes).location, "homes");
  return detail::run_search<SearchKind::outsider>(context, view_cells(cells),
                                                  view_cells(homes).slots, cutoff, op, count);
}

/// The same for homes that are points. It bins them, so that nearby threads read the same cells.
template <BinnedCells Cells, PointSet Homes, OperatorFor<Cells> Op,
          CountDestination Count = ReturnCount>
auto search_outsiders(Context& context, const Cells& cells, const Homes& homes, double cutoff,
                      const Op& op, const Count& count = {}) {
  const auto staged = stage(context, view_points(homes), "homes");
  const CellList binned(context, detail::grid_around(context, staged.view(), cutoff, "homes"),
                        staged);
  return search_outsiders(context, cells, binned, cutoff, op, count);
}

/// The same for the homes that the operator's `home_count` and `home_position` describe.
template <BinnedCells Cells, OperatorFor<Cells> Op, CountDestination Count = ReturnCount>
  requires HasHomeCount<Op>
auto search_outsiders(Context& context, const Cells& cells, double cutoff, const Op& op,
                      const Count& count = {}) {
  using Id = typename CellsViewOf<Cells>::Id;
  const auto homes = op.home_count();
  if (homes != 0 && !detail::lies_below(homes - 1, std::numeric_limits<Id>::max()))
    throw std::invalid_argument(describe("kith: the operator's home_count is ", homes,
                                         "; it must be from 0 to ",
                                         std::numeric_limits<Id>::max()));
  const NumberedSlots<typename CellsViewOf<Cells>::Real, Id> numbered{static_cast<Offset>(homes)};
  return detail::run_search<SearchKind::outsider>(context, view_cells(cells), numbered, cutoff, op,
                                                  count);
}

/// Operates once on each unordered pair in range. Either member may be the home.
template <BinnedCells Cells, OperatorFor<Cells> Op, CountDestination Count = ReturnCount>
auto search_insiders_half(Context& context, const Cells& cells, double cutoff, const Op& op,
                          const Count& count = {}) {
  return detail::run_search<SearchKind::half>(context, view_cells(cells), view_cells(cells).slots,
                                              cutoff, op, count);
}

/// Shows each home its neighbours, between `begin` and `end`. The distance test is the filter's
/// job; the default filter makes it with the positions that the cells hold.
template <StencilKind stencil = StencilKind::whole, BinnedCells Cells, OperatorFor<Cells> Op,
          CountDestination Count = ReturnCount>
auto search_insiders_full(Context& context, const Cells& cells, double cutoff, const Op& op,
                          const Count& count = {}) {
  constexpr auto kind = stencil == StencilKind::whole ? SearchKind::full : SearchKind::full_forward;
  return detail::run_search<kind>(context, view_cells(cells), view_cells(cells).slots, cutoff, op,
                                  count);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
