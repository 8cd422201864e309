// Sorts points into a grid's buckets.
#pragma once

#include "kith/geometry/points_view.hpp"
#include "kith/gridsearch/detail/grid_shape.hpp"
#include "kith/pairs/detail/slot_points.hpp"

namespace kith::detail {

/// The region that a grid covers, and how it maps to buckets.
template <Precision Real>
struct GridRegion {
  Box<Real> bounds;
  double reach;
  GridShape shape;
};

/// Points in order of bucket, and within a bucket of index.
template <Precision Real>
struct BinnedPoints {
  SlotPoints<Real> points;
  Buffer<Index> bucket_of_slot;
  Buffer<Index> starts;  // each bucket's first slot, then the number of slots
};

/// The region for these points, which live in the context's memory. Throws if one is not finite.
template <Precision Real>
KITH_API GridRegion<Real> region_around(Context& context, const PointsView<Real>& points,
                                        double reach);

/// Bins finite points. One that is out of reach of the region goes to an extra, last bucket; any
/// other outside it goes to the nearest cell, whose stencil covers all that the point can reach.
template <Precision Real>
KITH_API BinnedPoints<Real> bin_points(Context& context, const PointsView<Real>& points,
                                       const GridRegion<Real>& region, bool all_inside);

}  // namespace kith::detail
