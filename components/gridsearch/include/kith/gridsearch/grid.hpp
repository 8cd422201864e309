// A grid that sizes itself, built once and searched any number of times.
#pragma once

#include "kith/gridsearch/detail/binning.hpp"
#include "kith/gridsearch/detail/stencil_walk.hpp"
#include "kith/pairs.hpp"

namespace kith {
namespace detail {

/// The part of a grid that any queries can share.
template <Precision Real>
struct GridIndex {
  SearchSpace<Real> space;
  GridShape shape;
  BinnedSet<Real> points;
  const Lattice<Real>* lattice;  // in the context's memory; null in open space
  KeptAlive lattice_memory;
  bool has_systems;
};

}  // namespace detail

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

  /// A grid for other queries against these points, which it shares and does not bin again. It has
  /// the points' radii or types, so `of_points` is ignored. The result is empty if a new grid is
  /// needed: for a longer cutoff, another cell, systems, radii or types that the points were not
  /// given, or queries so many cells away that they are rounded more than the grid allows for.
  [[nodiscard]] std::optional<Grid> with_queries(Context& context, const PointsView<Real>& queries,
                                                 const SearchOptions& options) const;

  template <PointSet Queries>
  [[nodiscard]] std::optional<Grid> with_queries(Context& context, const Queries& queries,
                                                 const SearchOptions& options) const {
    return with_queries(context, view_points(queries), options);
  }

  // The rest is for the searches that are built on a grid.

  Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents);

  detail::PairTest<Real> test() const {
    return {homes().slots.view(), index_->points.slots.view(), this->terms_.rules};
  }

  template <detail::SearchMode mode>
  detail::StencilWalk<Real, mode> walk() const {
    return {test(), index_->shape.stencil, index_->points.starts.data(),
            homes().bucket_of_slot.data()};
  }

 private:
  /// Without an index, it makes one of the input's points.
  Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents,
       std::shared_ptr<const detail::GridIndex<Real>> index);

  const detail::BinnedSet<Real>& homes() const { return queries_ ? *queries_ : index_->points; }
  void compile_passes();

  std::shared_ptr<const detail::GridIndex<Real>> index_;
  std::optional<detail::BinnedSet<Real>> queries_;
};

template <PointSet Points>
Grid(Context&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;
template <PointSet Queries, PointSet Points>
Grid(Context&, const Queries&, const Points&, const SearchOptions&) -> Grid<RealOf<Points>>;

extern template class Grid<float>;
extern template class Grid<double>;

}  // namespace kith
