// Distances to boxes.
#pragma once

#include "kith/geometry/box.hpp"
#include "kith/pairs/distance.hpp"

namespace kith::detail {

template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals gap(typename Lanes::Real low, typename Lanes::Real high,
                                      typename Lanes::Reals from, typename Lanes::Reals to) {
  return Lanes::max(Lanes::max(Lanes::splat(low) - to, from - Lanes::splat(high)), Lanes::splat(0));
}

/// The squared distance from a box to each lane's, which runs from `low` to `high`. Rounding is
/// monotonic, so `squared_distance` is no less for any two points in the boxes.
template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals squared_gap(const Box<typename Lanes::Real>& box,
                                              const LanePoints<Lanes>& low,
                                              const LanePoints<Lanes>& high) {
  return squared_length(LanePoints<Lanes>{gap<Lanes>(box.low[0], box.high[0], low.x, high.x),
                                          gap<Lanes>(box.low[1], box.high[1], low.y, high.y),
                                          gap<Lanes>(box.low[2], box.high[2], low.z, high.z)});
}

/// The same to a point in each lane, in fewer steps.
template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals squared_gap(const Box<typename Lanes::Real>& box,
                                              const LanePoints<Lanes>& point) {
  const auto nearest = [&](int axis, typename Lanes::Reals own) KITH_INLINE_LAMBDA {
    return Lanes::min(Lanes::max(own, Lanes::splat(box.low[axis])), Lanes::splat(box.high[axis]));
  };
  return squared_distance(point, {nearest(0, point.x), nearest(1, point.y), nearest(2, point.z)});
}

template <Precision Real>
KITH_INLINE Real squared_gap(const Box<Real>& box, const Vec3<Real>& point) {
  return squared_gap(box, LanePoints<OneLane<Real>>::splat(point));
}

}  // namespace kith::detail
