// A grid that sizes itself, built once and searched any number of times.
#pragma once

#include "kith/gridsearch/detail/binning.hpp"
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs.hpp"

namespace kith {

/// PairSearch has the members that search it.
template <Precision Real>
class KITH_API Grid : public PairSearch<Grid<Real>, Real> {
 public:
  static constexpr Method method = Method::grid;

  /// Throws std::invalid_argument for bad input, and OutOfMemory for a job that cannot fit.
  Grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options);

  template <PointSet Points>
  Grid(Context& context, const Points& points, const SearchOptions& options)
      : Grid(context, SearchSets<Real>{view_points(points)}, options) {}

  template <PointSet Queries, PointSet Points>
  Grid(Context& context, const Queries& queries, const Points& points, const SearchOptions& options)
      : Grid(context, SearchSets<Real>{view_points(points), view_points(queries)}, options) {}

  bool has_queries() const { return queries_.has_value(); }

  // The rest is for the searches that are built on a grid.

  Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents);

  detail::PairTest<Real> test() const {
    return {homes().slots.view(), points_.slots.view(), this->terms_.rules};
  }

  template <detail::SearchMode mode>
  detail::StencilWalk<Real, mode> walk() const {
    return {test(), shape_.stencil, points_.starts.data(), homes().bucket_of_slot.data()};
  }

 private:
  const detail::BinnedSet<Real>& homes() const { return queries_ ? *queries_ : points_; }
  void compile_passes();

  detail::GridShape shape_;
  detail::BinnedSet<Real> points_;
  std::optional<detail::BinnedSet<Real>> queries_;
};

template <PointSet Points>
Grid(Context&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;
template <PointSet Queries, PointSet Points>
Grid(Context&, const Queries&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;

extern template class Grid<float>;
extern template class Grid<double>;

}  // namespace kith
