#include "kith/gridsearch/detail/binning.hpp"

#include "kith/geometry/bounds.hpp"
#include "kith/sorting/bucket_sort.hpp"

namespace kith::detail {

template <Precision Real>
GridRegion<Real> region_around(Context& context, const PointsView<Real>& points, double reach) {
  const Box<Real> bounds = bounds_of(context, points, "points");
  const Box<double> wide{{bounds.low[0], bounds.low[1], bounds.low[2]},
                         {bounds.high[0], bounds.high[1], bounds.high[2]}};
  return {bounds, reach, choose_grid_shape(wide, points.size(), reach)};
}

template <Precision Real>
BinnedPoints<Real> bin_points(Context& context, const PointsView<Real>& points,
                              const GridRegion<Real>& region, bool all_inside) {
  const Index beyond = region.shape.stencil.buckets;
  BinnedPoints<Real> binned{SlotPoints<Real>(context, points.size()),
                            Buffer<Index>(context, points.size()),
                            Buffer<Index>(context, std::size_t{beyond} + 2)};
  const auto bucket_of = [=, map = region.shape.map, bounds = region.bounds,
                          reach = region.reach](Index i) KITH_INLINE_LAMBDA {
    Vec3<Real> position = points[i];
    if (!all_inside) {
      const Vec3<Real> nearest = nearest_in(bounds, position);
      for (int axis = 0; axis < 3; ++axis)
        if (__builtin_fabs(double{position[axis]} - nearest[axis]) > reach) return beyond;
      position = nearest;
    }
    return map(position);
  };
  const auto place = [points, slots = binned.points.view(),
                      bucket_of_slot = binned.bucket_of_slot.data()](
                         Index slot, Index i, Index bucket) KITH_INLINE_LAMBDA {
    slots.store(slot, points[i], i);
    bucket_of_slot[slot] = bucket;
  };
  sort_into_buckets(context, points.size(), binned.starts.view(), bucket_of, place);
  return binned;
}

template GridRegion<float> region_around(Context&, const PointsView<float>&, double);
template GridRegion<double> region_around(Context&, const PointsView<double>&, double);
template BinnedPoints<float> bin_points(Context&, const PointsView<float>&,
                                        const GridRegion<float>&, bool);
template BinnedPoints<double> bin_points(Context&, const PointsView<double>&,
                                         const GridRegion<double>&, bool);

}  // namespace kith::detail
