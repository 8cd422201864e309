// The one distance test. Every search, on every target, decides pairs with it.
#pragma once

#include "kith/buffer/execution/warp_lanes.hpp"
#include "kith/geometry/vectors.hpp"

namespace kith {

/// One point in each lane.
template <LanesType Lanes>
struct LanePoints {
  typename Lanes::Reals x, y, z;

  static KITH_INLINE LanePoints splat(const Vec3<typename Lanes::Real>& point) {
    return {Lanes::splat(point[0]), Lanes::splat(point[1]), Lanes::splat(point[2])};
  }

  KITH_INLINE LanePoints operator+(const LanePoints& other) const {
    return {x + other.x, y + other.y, z + other.z};
  }
  KITH_INLINE LanePoints operator-(const LanePoints& other) const {
    return {x - other.x, y - other.y, z - other.z};
  }
};

/// The order and the fusing fix the result's bits, which do not change with the vector's sign.
template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals squared_length(const LanePoints<Lanes>& d) {
  return Lanes::fma(d.x, d.x, Lanes::fma(d.y, d.y, d.z * d.z));
}

template <LanesType Lanes>
KITH_INLINE typename Lanes::Reals squared_distance(const LanePoints<Lanes>& from,
                                                   const LanePoints<Lanes>& to) {
  return squared_length(to - from);
}

template <Precision Real>
KITH_INLINE Real squared_length(const Vec3<Real>& separation) {
  return squared_length(LanePoints<OneLane<Real>>::splat(separation));
}

template <Precision Real>
KITH_INLINE Real squared_distance(const Vec3<Real>& from, const Vec3<Real>& to) {
  using Point = LanePoints<OneLane<Real>>;
  return squared_distance(Point::splat(from), Point::splat(to));
}

}  // namespace kith
