#include "kith/gridsearch/grid_lists.hpp"

#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"
#include "kith/gridsearch/detail/binning.hpp"
#include "kith/pairs/detail/list_builder.hpp"
#include "list_kernels.hpp"

namespace kith {
namespace detail {

/// Points, and queries if there are any, binned into one grid.
template <Precision Real>
class GridSearch final : public RowSearch {
 public:
  GridSearch(Context& context, const SearchSets<Real>& sets, const SearchOptions& options)
      : RowSearch(list_kind(options, sets.queries.has_value()),
                  sets.queries.value_or(sets.points).size(), sets.points.size()),
        cutoff_(checked_cutoff<Real>(options.cutoff)) {
    if (sets.queries && sets.queries->dimensions() != sets.points.dimensions())
      throw std::invalid_argument(describe("kith: 'queries' has ", sets.queries->dimensions(),
                                           " dimensions but 'points' has ",
                                           sets.points.dimensions()));
    const Points<Real> points = stage(context, sets.points, "points");

    const GridRegion<Real> region = region_around(context, points.view(), cutoff_.reach);

    stencil_ = region.shape.stencil;
    points_ = bin_points(context, points.view(), region, true);

    if (!sets.queries) return;
    const Points<Real> queries = stage(context, *sets.queries, "queries");
    bounds_of(context, queries.view(), "queries");  // throws if one is not finite
    queries_ = bin_points(context, queries.view(), region, false);
  }

 private:
  void run(Context& context, const CountSink& sink) const override { run_kind(context, sink); }
  void run(Context& context, const ListSink& sink) const override { run_kind(context, sink); }

  template <Sink S>
  void run_kind(Context& context, const S& sink) const {
    switch (kind()) {
      case ListKind::full: return walk<ListKind::full>(context, sink);
      case ListKind::half: return walk<ListKind::half>(context, sink);
      case ListKind::directed: return walk<ListKind::directed>(context, sink);
    }
  }

  template <ListKind kind, Index batch, Sink S>
  StencilWalk<PairSearch<Real, kind, S>, batch> kernel(const S& sink) const {
    const BinnedPoints<Real>& homes = queries_ ? *queries_ : *points_;
    return {{homes.points.view(), points_->points.view(), cutoff_.squared, sink},
            stencil_,
            points_->starts.data(),
            homes.bucket_of_slot.data()};
  }

  template <ListKind kind, Sink S>
  void walk(Context& context, const S& sink) const {
    if (context.is_host()) {
      const auto body = kernel<kind, host_batch>(sink);
      for_each_compiled_group<Real>(context, body.groups(), body);
    } else {
      const auto body = kernel<kind, 2>(sink);
      for_each_device_group<Real, GroupShape{.width = 8}>(context, body.groups(), body);
    }
  }

  Cutoff<Real> cutoff_;
  Stencil stencil_{};
  std::optional<BinnedPoints<Real>> points_;
  std::optional<BinnedPoints<Real>> queries_;
};

}  // namespace detail

template <Precision Real>
NeighbourList grid_list(Context& context, const SearchSets<Real>& sets,
                        const SearchOptions& options) {
  return detail::GridSearch<Real>(context, sets, options).list(context);
}

template <Precision Real>
NeighbourCounts grid_counts(Context& context, const SearchSets<Real>& sets,
                            const SearchOptions& options) {
  return detail::GridSearch<Real>(context, sets, options).count(context);
}

template NeighbourList grid_list(Context&, const SearchSets<float>&, const SearchOptions&);
template NeighbourList grid_list(Context&, const SearchSets<double>&, const SearchOptions&);
template NeighbourCounts grid_counts(Context&, const SearchSets<float>&, const SearchOptions&);
template NeighbourCounts grid_counts(Context&, const SearchSets<double>&, const SearchOptions&);

}  // namespace kith
