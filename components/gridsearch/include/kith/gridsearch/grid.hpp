// A grid that sizes itself, built once and searched any number of times.
#pragma once

#include <memory>

#include "kith/gridsearch/detail/binning.hpp"
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs/detail/pair_visitors.hpp"
#include "kith/pairs/detail/search_input.hpp"

namespace kith {

/// Holds a sorted copy of the points and of all that the options refer to, in the context's memory,
/// so it answers for the positions that it was built from. A moved-from grid can only be assigned
/// to.
template <Precision R>
class KITH_API Grid {
 public:
  using Real = R;

  /// Throws std::invalid_argument for bad input, and OutOfMemory for a job that cannot fit.
  Grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options,
       detail::Purpose purpose = detail::Purpose::any);

  template <PointSet Points>
  Grid(Context& context, const Points& points, const SearchOptions& options)
      : Grid(context, SearchSets<Real>{view_points(points)}, options) {}

  template <PointSet Queries, PointSet Points>
  Grid(Context& context, const Queries& queries, const Points& points, const SearchOptions& options)
      : Grid(context, SearchSets<Real>{view_points(points), view_points(queries)}, options) {}

  /// The number of rows: of queries if there are any, else of points.
  Index size() const { return terms_.rows; }
  Index points() const { return terms_.points; }
  bool has_queries() const { return queries_.has_value(); }
  ListKind kind() const { return terms_.kind; }

  /// The lengths of the list's rows, without the memory for their entries.
  [[nodiscard]] NeighbourCounts count(Context& context) const;

  /// Replaces `list`, in its own memory where that is large enough. If it throws, `list` is
  /// unchanged.
  void build_list(Context& context, NeighbourList& list) const;

  /// The same, with only the pairs that `filter` keeps. It runs in kernels, more than once for each
  /// pair, and must give the same answer each time.
  template <PairFilter<Real> Filter, class Compiled = detail::CompiledFor>
  void build_list(Context& context, NeighbourList& list, const Filter& filter) const {
    const detail::FilteredSearch<Grid, Filter> search(*this, filter);
    build_with(context, search, search.tagger(context), list);
  }

  // The rest is for the searches that are built on a grid.

  detail::PairTest<Real> test() const {
    return {homes().slots.view(), points_.slots.view(), terms_.rules};
  }

  template <detail::SearchMode mode>
  detail::StencilWalk<Real, mode> walk() const {
    return {test(), shape_.stencil, points_.starts.data(), homes().bucket_of_slot.data()};
  }

  template <detail::RowVisitor<Real> Visitor, class Compiled = detail::CompiledFor>
  void visit_rows(Context& context, const Visitor& visitor) const {
    using enum detail::SearchMode;
    check(context);
    if (terms_.mode == open) detail::visit_rows(context, walk<open>(), *search_, visitor);
    if (terms_.mode == periodic) detail::visit_rows(context, walk<periodic>(), *search_, visitor);
    if (terms_.mode == general) detail::visit_rows(context, walk<general>(), *search_, visitor);
  }

 private:
  Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents);

  const detail::BinnedSet<Real>& homes() const { return queries_ ? *queries_ : points_; }
  void check(const Context& context) const;
  void build_with(Context& context, const detail::TwoPassSearch& search,
                  const detail::Tagger& tagger, NeighbourList& list) const;

  Device device_;
  bool simd_layout_;
  ListContents contents_;
  detail::GridShape shape_;
  detail::BinnedSet<Real> points_;
  std::optional<detail::BinnedSet<Real>> queries_;
  detail::SearchTerms<Real> terms_;
  std::unique_ptr<detail::RowSearch> search_;
};

template <PointSet Points>
Grid(Context&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;
template <PointSet Queries, PointSet Points>
Grid(Context&, const Queries&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;

extern template class Grid<float>;
extern template class Grid<double>;

}  // namespace kith
