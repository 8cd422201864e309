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
struct BinningJob {
  PointsView<Real> points;
  GridRegion<Real> region;
  bool all_inside;
  SlotPointsView<Real> slots;
  Index* bucket_of_slot;

  KITH_INLINE Vec3<Real> load(Index i) const { return points[i]; }

  KITH_INLINE Index bucket_of(Vec3<Real> position) const {
    if (!all_inside) {
      const Vec3<Real> nearest = nearest_in(region.bounds, position);
      for (int axis = 0; axis < 3; ++axis)
        if (__builtin_fabs(double{position[axis]} - nearest[axis]) > region.reach)
          return region.shape.stencil.buckets;
      position = nearest;
    }
    return region.shape.map(position);
  }

  KITH_INLINE void place(Index slot, Index i, const Vec3<Real>& position, Index bucket) const {
    slots.store(slot, position, i);
    bucket_of_slot[slot] = bucket;
  }
};

template <Precision Real>
BinnedPoints<Real> bin_points(Context& context, const PointsView<Real>& points,
                              const GridRegion<Real>& region, bool all_inside) {
  BinnedPoints<Real> binned{SlotPoints<Real>(context, points.size()),
                            Buffer<Index>(context, points.size()),
                            Buffer<Index>(context, std::size_t{region.shape.stencil.buckets} + 2)};
  sort_into_buckets(context, points.size(), binned.starts.view(),
                    BinningJob<Real>{points, region, all_inside, binned.points.view(),
                                     binned.bucket_of_slot.data()});
  return binned;
}

template GridRegion<float> region_around(Context&, const PointsView<float>&, double);
template GridRegion<double> region_around(Context&, const PointsView<double>&, double);
template BinnedPoints<float> bin_points(Context&, const PointsView<float>&,
                                        const GridRegion<float>&, bool);
template BinnedPoints<double> bin_points(Context&, const PointsView<double>&,
                                         const GridRegion<double>&, bool);

}  // namespace kith::detail
