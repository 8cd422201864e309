// What a caller asks of a search. Arrays live on the host or in the context's memory, unless their
// comment says otherwise, and are not kept after the call.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "kith/geometry/points_view.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith {

/// An optional array argument, made from any view, buffer or container of one of the types T.
template <Portable... T>
class ArrayOption {
 public:
  ArrayOption() = default;
  template <Viewable Values>
    requires(std::same_as<ElementOf<Values>, T> || ...)
  ArrayOption(const Values& values) : view_(View<const ElementOf<Values>>(view_of(values))) {}

  bool is_set() const { return view_.index() != 0; }
  /// Null if it is not set, or holds another type.
  template <Portable Element>
  const View<const Element>* get() const {
    return std::get_if<View<const Element>>(&view_);
  }

 private:
  std::variant<std::monostate, View<const T>...> view_;
};

/// How far apart points of radii ri and rj may be.
enum class RadiusRule {
  gather,  // ri: the list is directed
  max,     // the larger of the two
  sum,     // ri + rj
};

/// A radius for each point, in the points' precision. With queries, `gather` needs only theirs.
struct Radii {
  RadiusRule rule;
  ArrayOption<float, double> of_points = {};
  ArrayOption<float, double> of_queries = {};
};

/// A cutoff for each pair of types.
struct TypeCutoffs {
  /// A symmetric square table on the host, row after row.
  std::span<const double> cutoffs;
  ArrayOption<Index> of_points;
  ArrayOption<Index> of_queries = {};
};

/// Independent systems, each a range of the points. All three arrays are on the host.
struct Systems {
  /// Where each system starts, from 0, then the number of points.
  std::span<const Index> starts;
  /// One for each system. If it is empty they all have `SearchOptions::cell`.
  std::span<const PeriodicCell> cells = {};
  std::span<const Index> query_starts = {};
};

struct IndexRange {
  Index first;
  Index last;  // one past the end
};

enum class RowOrder {
  any,          // the same for the same input, on every target
  by_index,     // images of one point keep that order among themselves
  by_distance,  // by squared distance; ties by index
};

/// What a list holds beside its indices. Each costs nothing unless it is asked for.
struct ListContents {
  bool shifts = false;
  bool separations = false;
  bool distances = false;
  bool pair_array = false;
  RowOrder order = RowOrder::any;

  friend bool operator==(const ListContents&, const ListContents&) = default;
};

/// How a search finds candidates. Both give the same pairs, each in an order of its own.
enum class Method {
  automatic,  // chosen from the input alone
  grid,
  tree,
};

/// Set exactly one of `cutoff`, `radii` and `types`.
struct SearchOptions {
  /// Pairs at most this far apart are neighbours. It is rounded to the points' precision.
  std::optional<double> cutoff = {};
  std::optional<Radii> radii = {};
  std::optional<TypeCutoffs> types = {};

  /// Keep each pair once, in the row of its lower index. Not for queries or the gather rule.
  bool half = false;
  /// If set, a half list keeps each pair in the row of its lower global id instead. Between equal
  /// ids, it keeps the separation whose first non-zero part is positive.
  ArrayOption<std::uint64_t> global_ids = {};

  std::optional<PeriodicCell> cell = {};
  std::optional<Systems> systems = {};

  /// Rows outside this range or subset are left empty; all points stay candidates.
  std::optional<IndexRange> rows = {};
  ArrayOption<Index> row_subset = {};

  ListContents contents = {};
  /// For the calls that choose; a grid or a tree that is named ignores it.
  Method method = Method::automatic;
};

/// The sets that a search compares: `points` with itself, or `queries` with `points`.
template <Precision Real>
struct SearchSets {
  PointsView<Real> points;
  std::optional<PointsView<Real>> queries = {};
};

/// Which of the points in range a row keeps.
enum class ListKind {
  full,      // each pair is in the rows of both its points
  half,      // each pair is in one row
  directed,  // an entry stands for itself alone: queries, the gather rule, or some rows only
};

}  // namespace kith
