// The k nearest points of a tree, for each of its points or of some queries.
//
// A row is in order of distance, with ties to the lower index and then the lower shift. It is short
// only if there are fewer than k to find. Bad input throws std::invalid_argument, and a list that
// cannot fit OutOfMemory.
#pragma once

#include "kith/pairs/neighbour_list.hpp"
#include "kith/radixtree/points/point_tree.hpp"

namespace kith {

struct NearestOptions {
  std::size_t k;
  /// Only points at most this far away. It is rounded to the points' precision.
  std::optional<double> within = {};
  /// For the calls that take points. A tree has its own.
  std::optional<PeriodicCell> cell = {};
  ListContents contents = {};
};

namespace detail {

/// `first_number` is added to each index; it is 0 if the list has any other contents.
template <class Real>
KITH_API NeighbourList find_nearest(Context& context, const PointTree<Real>& tree,
                                    const std::optional<PointsView<Real>>& queries,
                                    const NearestOptions& options, Index first_number = 0);

}  // namespace detail

/// Row i holds the other points, and in a periodic cell the images, nearest to point i.
template <Precision Real>
[[nodiscard]] NeighbourList nearest(Context& context, const PointTree<Real>& tree,
                                    const NearestOptions& options) {
  return detail::find_nearest<Real>(context, tree, {}, options);
}

template <PointSet Queries>
[[nodiscard]] NeighbourList nearest(Context& context, const Queries& queries,
                                    const PointTree<RealOf<Queries>>& tree,
                                    const NearestOptions& options) {
  return detail::find_nearest<RealOf<Queries>>(context, tree, view_points(queries), options);
}

namespace detail {
inline namespace KITH_OFFLOAD_NAMESPACE {

template <Precision Real, PairFunction<Real> Function>
void visit_nearest(Context& context, const PointTree<Real>& tree,
                   const std::optional<PointsView<Real>>& queries, NearestOptions options,
                   const Function& function) {
  options.contents = {.shifts = tree.cell().has_value(), .separations = true};
  const NeighbourList list = find_nearest<Real>(context, tree, queries, options);
  for_each(context, list.size(),
           [function, offset = list.offsets().data(), index = list.indices().data(),
            shift = tree.cell() ? list.shifts().data() : nullptr,
            separation = list.separations<Real>().data()](Index i) {
             for (Offset at = offset[i]; at < offset[i + 1]; ++at)
               call_with(function, Pair<Real>{i, index[at], shift != nullptr ? shift[at] : Shift{},
                                              separation[at], squared_length(separation[at])});
           });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Makes that list, and calls `function` with the Pair for each entry. One thread makes all the
/// calls for one `i`, from the nearest on.
template <Precision Real, PairFunction<Real> Function>
void for_each_nearest(Context& context, const PointTree<Real>& tree, const NearestOptions& options,
                      const Function& function) {
  detail::visit_nearest<Real>(context, tree, {}, options, function);
}

template <PointSet Queries, PairFunction<RealOf<Queries>> Function>
void for_each_nearest(Context& context, const Queries& queries,
                      const PointTree<RealOf<Queries>>& tree, const NearestOptions& options,
                      const Function& function) {
  detail::visit_nearest<RealOf<Queries>>(context, tree, view_points(queries), options, function);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
