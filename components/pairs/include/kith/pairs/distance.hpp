// The one distance test. Every search, on every target, decides pairs with it.
#pragma once

#include "kith/buffer/execution/warp_lanes.hpp"
#include "kith/geometry/box.hpp"

namespace kith {

/// One point in each lane.
template <LanesType Lanes>
struct LanePoints {
  typename Lanes::Reals x, y, z;

  static KITH_INLINE LanePoints splat(const Vec3<typename Lanes::Real>& point) {
    return {Lanes::splat(point[0]), Lanes::splat(point[1]), Lanes::splat(point[2])};
  }
};

/// The order and the fusing fix the result's bits, which do not change if the points swap places.
template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals squared_distance(const LanePoints<Lanes>& from,
                                                   const LanePoints<Lanes>& to) {
  const auto dx = to.x - from.x;
  const auto dy = to.y - from.y;
  const auto dz = to.z - from.z;
  return Lanes::fma(dx, dx, Lanes::fma(dy, dy, dz * dz));
}

template <Precision Real>
KITH_INLINE Real squared_distance(const Vec3<Real>& from, const Vec3<Real>& to) {
  using Point = LanePoints<OneLane<Real>>;
  return squared_distance(Point::splat(from), Point::splat(to));
}

}  // namespace kith
