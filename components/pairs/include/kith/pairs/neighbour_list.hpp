// The results of searches.
#pragma once

#include <tuple>

#include "kith/buffer/memory/rows.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith {

/// The unordered pairs that `entries` entries stand for; for a directed list, the entries.
constexpr Offset pairs_in(ListKind kind, Offset entries) {
  return kind == ListKind::full ? entries / 2 : entries;
}

namespace detail {

/// A list's optional arrays, each with an element for each entry. Unset: not asked for.
struct ListColumns {
  template <Portable T>
  using Column = std::optional<Buffer<T>>;

  Column<Shift> shifts;
  Column<std::array<Index, 2>> pair_array;
  Column<Index> tags;
  std::tuple<Column<Vec3<float>>, Column<Vec3<double>>> separations;
  std::tuple<Column<float>, Column<double>> distances;

  /// The arrays that follow from positions. Null: not asked for.
  template <Precision Real>
  struct Measures {
    Shift* shifts;
    Vec3<Real>* separations;
    Real* distances;
  };

  template <Precision Real>
  void allocate_measures(const Context& context, const ListContents& contents, Offset entries) {
    if (contents.shifts) shifts.emplace(context, entries);
    if (contents.separations) std::get<Column<Vec3<Real>>>(separations).emplace(context, entries);
    if (contents.distances) std::get<Column<Real>>(distances).emplace(context, entries);
  }

  template <Precision Real>
  Measures<Real> measures() {
    const auto data = [](auto& column) { return column ? column->data() : nullptr; };
    return {data(shifts), data(std::get<Column<Vec3<Real>>>(separations)),
            data(std::get<Column<Real>>(distances))};
  }
};

struct ListStorage {
  ListKind kind = ListKind::full;
  Rows<Index> rows;
  ListColumns columns;
  Method method = Method::grid;
};

}  // namespace detail

/// Row i holds the neighbours of point or query i, in the caller's numbering. The order within a
/// row depends on the input alone.
class NeighbourList {
 public:
  ListKind kind() const { return storage_.kind; }
  /// The grid or the tree, whichever found it.
  Method method() const { return storage_.method; }
  /// The number of rows.
  Index size() const { return storage_.rows.size(); }
  Offset entries() const { return storage_.rows.entries(); }
  Offset pairs() const { return pairs_in(kind(), entries()); }
  Device location() const { return storage_.rows.location(); }

  /// `view()[i]` is the span of row i, to be read where the list lives.
  RowsView<const Index> view() const { return storage_.rows.view(); }
  View<const Offset> offsets() const { return storage_.rows.offsets(); }
  View<const Index> indices() const { return storage_.rows.values(); }

  // These go with `indices()`, entry by entry. Each throws std::logic_error unless the search was
  // asked for it, in that precision.
  View<const Shift> shifts() const { return column(storage_.columns.shifts, "shifts"); }
  /// (i, j) for each entry.
  View<const std::array<Index, 2>> pair_array() const {
    return column(storage_.columns.pair_array, "pair array");
  }
  /// What a filter returned for each entry.
  View<const Index> tags() const { return column(storage_.columns.tags, "tags"); }
  template <Precision Real>
  View<const Vec3<Real>> separations() const {
    return column(std::get<std::optional<Buffer<Vec3<Real>>>>(storage_.columns.separations),
                  "separations in that precision");
  }
  template <Precision Real>
  View<const Real> distances() const {
    return column(std::get<std::optional<Buffer<Real>>>(storage_.columns.distances),
                  "distances in that precision");
  }

  /// Any of those arrays, split into the list's rows: `list.by_row(list.shifts())[i]`.
  template <Portable T>
  RowsView<T> by_row(View<T> per_entry) const {
    if (per_entry.size() != entries())
      throw std::invalid_argument(describe("kith: 'per_entry' has ", per_entry.size(),
                                           " elements but the list has ", entries(), " entries"));
    return {size(), offsets().data(), per_entry.data()};
  }

  /// For the searches that fill the list.
  detail::ListStorage& storage() { return storage_; }
  const detail::ListStorage& storage() const { return storage_; }

 private:
  template <Portable T>
  static View<const T> column(const std::optional<Buffer<T>>& values, const char* name) {
    if (!values)
      throw std::logic_error(
          describe("kith: the list holds no ", name, "; ask the search for them"));
    return values->view();
  }

  detail::ListStorage storage_;
};

/// A copy of the list that the host can read. Its memory is pooled, and pinned for the device.
[[nodiscard]] KITH_API NeighbourList to_host(const Context& context, const NeighbourList& list);

/// The same, without a copy if the list is on the host already.
[[nodiscard]] inline NeighbourList to_host(const Context& context, NeighbourList&& list) {
  return list.location().is_host() ? std::move(list) : to_host(context, std::as_const(list));
}

/// The lengths that a list's rows would have.
struct NeighbourCounts {
  ListKind kind;
  Buffer<Index> per_row;
  Offset total;
  Method method = Method::grid;

  Offset pairs() const { return pairs_in(kind, total); }
};

}  // namespace kith
