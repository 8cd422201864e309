// Operators and tables that the tests of the operator searches share.
#pragma once

#include <gmock/gmock.h>

#include "kith/gridsearch/operators.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {

/// Eight objects in a grid of 4 by 2 by 2 unit cells. Object 6 lies on its upper corner.
template <Precision Real>
Cloud<Real> eight_objects() {
  return {{1.25, 0.5, 0.5}, {0.5, 0.5, 0.5}, {0.75, 0.25, 0.5}, {0.5, 1.25, 0.5},
          {0.5, 0.5, 1.25}, {3, 0.5, 0.5},   {4, 2, 2},         {3.5, 1.5, 1.75}};
}

inline CellGrid small_grid() { return {{0, 0, 0}, 1, {4, 2, 2}}; }

inline std::vector<Index> eight_slots() { return {1, 2, 4, 3, 0, 5, 6, 7}; }

inline std::vector<Index> eight_starts() {
  return {0, 2, 3, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 8};
}

struct DoNothing {
  void operate(SearchId auto, SearchId auto) const {}
};

/// Appends the near ids to the home's row, without atomics.
struct RecordPairs {
  Index* lengths;
  Index* nears;
  Index width;

  void operate(SearchId auto home, SearchId auto near) const {
    const Index at = lengths[home]++;
    if (at < width) nears[home * width + at] = static_cast<Index>(near);
  }
};

/// The rows that `search(recorder)` records, in the order of the calls. It returns their count.
template <std::invocable<RecordPairs> Search>
Table recorded_rows(Context& context, std::size_t homes, std::size_t width, const Search& search) {
  auto lengths = upload(context, std::vector<Index>(homes));
  auto nears = upload(context, std::vector<Index>(homes * width));
  const Offset count = search(RecordPairs{lengths.data(), nears.data(), static_cast<Index>(width)});
  const auto all = download(nears);
  Table rows;
  Offset total = 0;
  for (const Index length : download(lengths)) {
    const Index* const first = all.data() + rows.size() * width;
    rows.emplace_back(first, first + std::min<std::size_t>(length, width));
    total += length;
  }
  EXPECT_EQ(count, total);
  return rows;
}

/// Moves each pair to the row of its lower id, and sorts the rows.
inline Table unordered(const Table& rows) {
  Table result(rows.size());
  for (Index home = 0; home < rows.size(); ++home)
    for (const Index near : rows[home])
      result[std::min(home, near)].push_back(std::max(home, near));
  return sorted(result);
}

/// A compressed table: the cell id of each slot. It counts the queries that break its contract.
struct OccupiedCells {
  View<const Offset> cell_of_slot;
  Offset cell_count;
  Index* bad_queries;

  Offset slots_before(Offset cell) const {
    Offset low = 0;
    for (Offset high = cell_of_slot.size(); low < high;) {
      const Offset middle = (low + high) / 2;
      if (cell_of_slot[middle] < cell)
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }

  SlotRange slots_of(Offset first, Offset last) const {
    if (first >= last || last > cell_count) atomic_add(bad_queries, 1);
    return {slots_before(first), slots_before(last)};
  }
};

/// A slot map and a compressed table, built on the host.
template <SearchId Id>
struct HostBinning {
  std::vector<Id> slot_map;
  std::vector<Offset> cell_of_slot;

  template <Precision Real>
  HostBinning(const CellGrid& grid, const Cloud<Real>& points) {
    for (Index i = 0; i < points.size(); ++i) slot_map.push_back(static_cast<Id>(i));
    std::ranges::sort(slot_map, {}, [&](Id id) { return std::pair(grid.cell_id(points[id]), id); });
    for (const Id id : slot_map) cell_of_slot.push_back(grid.cell_id(points[id]));
  }
};

}  // namespace kith::testing
