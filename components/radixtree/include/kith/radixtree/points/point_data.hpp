// What kernels see of a tree over points.
#pragma once

#include "kith/geometry/rounding.hpp"
#include "kith/pairs/detail/lattice.hpp"
#include "kith/pairs/detail/slot_points.hpp"
#include "kith/radixtree/detail/nodes.hpp"

namespace kith::detail {

/// The lowest and highest id below a node.
struct alignas(8) IdSpan {
  Index lowest;
  Index highest;
};

/// In a periodic cell, slots hold the positions as given, and boxes are fitted to one image of
/// each.
template <Precision Real>
struct TreeImages {
  const Lattice<Real>* lattice = nullptr;  // null in open space
  /// The shift to each slot's image, in a plane for each of its parts. Null if all are zero.
  const Real* shifts = nullptr;
  std::size_t plane = 0;
  /// Holds the images, as fractions of the reduced vectors.
  Box<Real> occupied = {};
  /// The largest `magnitude_of` an image.
  Real magnitude = 0;
  /// The most slack that one step along each reduced vector adds.
  Real slack_per_shell = 0;

  template <LanesType Lanes>
  KITH_INLINE LanePoints<Lanes> shifts_of(std::size_t slots) const {
    if (shifts == nullptr) return LanePoints<Lanes>::splat({});
    return {Lanes::load(shifts, slots), Lanes::load(shifts + plane, slots),
            Lanes::load(shifts + 2 * plane, slots)};
  }

  KITH_INLINE Vec3<Real> shift_of(Index slot) const {
    const auto shift = shifts_of<OneLane<Real>>(slot);
    return {shift.x, shift.y, shift.z};
  }

  /// The documented formula, for positions as given.
  KITH_INLINE Vec3<Real> separation(const Vec3<Real>& from, Vec3<Real> to,
                                    const Shift& shift) const {
    for (int axis = 0; axis < 3; ++axis) {
      to[axis] -= from[axis];
      if (!is_zero(shift)) to[axis] += lattice->offset(shift, axis);
    }
    return to;
  }
};

template <Precision Real>
struct PointTreeData {
  FittedNodes<Real> nodes;
  SlotPointsView<Real> points;
  const IdSpan* ids;                     // by node
  const Real* radii = nullptr;           // by slot
  const Real* largest_radius = nullptr;  // by node
  TreeImages<Real> images = {};
};

template <Precision To, Precision From>
KITH_INLINE constexpr Vec3<To> converted(const Vec3<From>& v) {
  return {static_cast<To>(v[0]), static_cast<To>(v[1]), static_cast<To>(v[2])};
}

/// Bounds every number that is rounded in moving a position by a shift.
template <Precision Real>
KITH_INLINE double magnitude_of(const Lattice<Real>& lattice, const Vec3<Real>& position,
                                const Vec3<double>& shift) {
  double most = 0;
  for (int axis = 0; axis < 3; ++axis) {
    double sum = __builtin_fabs(position[axis]) * lattice.moves_along[axis];
    for (int k = 0; k < 3; ++k) sum += __builtin_fabs(shift[k] * lattice.vectors[k][axis]);
    most = std::max(most, sum);
  }
  return most;
}

/// Along an axis, a separation of images is within this many times the sum of their magnitudes of
/// the one that the documented formula gives. Eleven roundings lie between the two.
template <Precision Real>
inline constexpr Real slack_per_magnitude = 6 * std::numeric_limits<Real>::epsilon();

/// The shift that takes a position nearest to `anchor`, given as fractions. Its parts are NaN if
/// the position is too many cells away.
template <Precision Real>
KITH_INLINE Vec3<double> shift_towards(const Lattice<Real>& lattice, const Vec3<Real>& position,
                                       const Vec3<double>& anchor) {
  const Vec3<double> fractions = lattice.fractions(position);
  Vec3<double> steps{};
  for (int m = 0; m < 3; ++m) steps[m] = nearest_whole(anchor[m] - fractions[m]);
  const Vec3<double> shift = lattice.shift_for(steps);
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const double size =
      __builtin_fabs(shift[0]) + __builtin_fabs(shift[1]) + __builtin_fabs(shift[2]);
  return size <= largest_shift<Real> ? shift : Vec3<double>{nan, nan, nan};
}

}  // namespace kith::detail
