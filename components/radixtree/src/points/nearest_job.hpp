// What the kernels of one search for nearest neighbours are given.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith::detail {

/// Queries in spatial order.
template <Precision Real>
struct NearestQueries {
  PointTreeData<Real> tree;
  Index count;
  const SlotPoint<Real>* foreign;  // null if they are the tree's own points
  const Index* seeds;              // a slot near each foreign one

  KITH_INLINE SlotPoint<Real> operator[](Index number) const {
    return foreign != nullptr ? load_wide(foreign + number) : tree.points[number];
  }

  /// The id that a query's row leaves out.
  KITH_INLINE Index exception_for(Index id) const { return foreign == nullptr ? id : no_point; }

  KITH_INLINE Index seed(Index number) const { return foreign != nullptr ? seeds[number] : number; }

  template <bool periodic>
  KITH_INLINE Query<Real> query(Index number, const Vec3<Real>& position) const {
    if constexpr (!periodic) return {position};
    if (foreign != nullptr) return query_at(tree.images, position);
    return {position, converted<double>(tree.images.shift_of(number))};
  }
};

template <Precision Real>
struct NearestJob {
  NearestQueries<Real> queries;
  Index k;
  Real squared_limit;
  /// Unless `has_offsets`, every row has k entries, and the search writes them.
  Offset* offsets;
  bool has_offsets;
  Index* indices;
  Index first_number;  // added to each index
  Real* distances;     // may be null
  /// Whether any row was given up.
  bool* failed;
  /// The passes that cannot give up lower this to the id of a row that they fail on.
  Index* first_failed = nullptr;

  /// If not null, receives by number a squared distance within which each query's row lies.
  Real* reaches = nullptr;
  /// If not null, the numbers of the `chosen_count` queries to search for, in order.
  const Index* chosen = nullptr;
  Index chosen_count = 0;

  KITH_INLINE Index size() const { return chosen != nullptr ? chosen_count : queries.count; }
  KITH_INLINE Index number_of(Index place) const {
    return chosen != nullptr ? chosen[place] : place;
  }

  struct Row {
    Offset first;
    Index length;
  };

  KITH_INLINE Row row_of(Index id) const {
    if (!has_offsets) return {Offset{id} * k, k};
    return {offsets[id], static_cast<Index>(offsets[id + 1] - offsets[id])};
  }

  KITH_INLINE void write_entry(Offset entry, Index id, Real squared_distance) const {
    indices[entry] = id + first_number;
    if (distances != nullptr) distances[entry] = root_of(squared_distance);
  }

  /// Leaves a row to the heaps.
  KITH_INLINE void give_up(Row row) const {
    if (row.length > 0) indices[row.first] = no_point;
    atomic_store(failed, true);
  }

  KITH_INLINE bool was_given_up(Row row) const {
    return row.length > 0 && indices[row.first] == no_point;
  }

  /// Called once for each query's number.
  KITH_INLINE void write_offset(Index number) const {
    if (has_offsets) return;
    if (number == 0) offsets[0] = 0;
    offsets[number + 1] = (Offset{number} + 1) * k;
  }
};

}  // namespace kith::detail
