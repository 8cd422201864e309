// The results of searches.
#pragma once

#include "kith/buffer/memory/rows.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith {

/// The unordered pairs that `entries` entries stand for; for a directed list, the entries.
constexpr Offset pairs_in(ListKind kind, Offset entries) {
  return kind == ListKind::full ? entries / 2 : entries;
}

/// Row i holds the neighbours of point or query i, in the caller's numbering. The order within a
/// row depends on the input alone.
class NeighbourList {
 public:
  NeighbourList() = default;
  NeighbourList(ListKind kind, Rows<Index> rows) : kind_(kind), rows_(std::move(rows)) {}

  ListKind kind() const { return kind_; }
  /// The number of rows.
  Index size() const { return rows_.size(); }
  Offset entries() const { return rows_.entries(); }
  Offset pairs() const { return pairs_in(kind_, entries()); }
  Device location() const { return rows_.location(); }

  /// `view()[i]` is the span of row i, to be read where the list lives.
  RowsView<const Index> view() const { return rows_.view(); }
  View<const Offset> offsets() const { return rows_.offsets(); }
  View<const Index> indices() const { return rows_.values(); }

  const Rows<Index>& rows() const { return rows_; }
  Rows<Index>& rows() { return rows_; }

 private:
  ListKind kind_ = ListKind::full;
  Rows<Index> rows_;
};

/// A copy of the list that the host can read. Its memory is pooled, and pinned for the device.
[[nodiscard]] inline NeighbourList to_host(const Context& context, const NeighbourList& list) {
  return {list.kind(), to_host(context, list.rows())};
}

/// The same, without a copy if the list is on the host already.
[[nodiscard]] inline NeighbourList to_host(const Context& context, NeighbourList&& list) {
  return {list.kind(), to_host(context, std::move(list.rows()))};
}

/// The lengths that a list's rows would have.
struct NeighbourCounts {
  ListKind kind;
  Buffer<Index> per_row;
  Offset total;

  Offset pairs() const { return pairs_in(kind, total); }
};

}  // namespace kith
