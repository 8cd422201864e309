// Spheres and triangles, the boxes around shapes, and whether two shapes overlap.
#pragma once

#include "kith/geometry/vectors.hpp"

namespace kith {

/// A closed ball.
template <Precision Real>
struct Sphere {
  Vec3<Real> centre;
  Real radius;

  friend constexpr bool operator==(const Sphere&, const Sphere&) = default;
};

template <Precision Real>
struct Triangle {
  Vec3<Real> a;
  Vec3<Real> b;
  Vec3<Real> c;

  friend constexpr bool operator==(const Triangle&, const Triangle&) = default;
};

/// The unit normal on the side from which a, b and c run anticlockwise. NaN if there is no area.
template <Precision Real>
KITH_INLINE Vec3<Real> normal_of(const Triangle<Real>& triangle) {
  return unit_vector(
      cross(vector_between(triangle.a, triangle.b), vector_between(triangle.a, triangle.c)));
}

namespace detail {

template <class T, class Real>
concept ShapeIn =
    std::same_as<T, Sphere<Real>> || std::same_as<T, Box<Real>> || std::same_as<T, Triangle<Real>>;

/// Moves each face out by at least `margin`, however the sums round. A product with a power of two
/// is exact, so it is the same fused or not.
template <Precision Real>
KITH_INLINE Box<Real> widened(Box<Real> box, Real margin) {
  constexpr Real ulp = std::numeric_limits<Real>::epsilon();
  KITH_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    const Real low = box.low[axis] - margin;
    const Real high = box.high[axis] + margin;
    box.low[axis] = low - size_of(low) * ulp;
    box.high[axis] = high + size_of(high) * ulp;
  }
  return box;
}

}  // namespace detail

/// A sphere, box or triangle.
template <class T>
concept Shape = Portable<T> && (detail::ShapeIn<T, float> || detail::ShapeIn<T, double>);

template <class T>
concept ShapeOrPoint = Shape<T> || std::same_as<T, Vec3<float>> || std::same_as<T, Vec3<double>>;

// The smallest box that holds a shape; a sphere's is rounded outward.
template <Precision Real>
KITH_INLINE constexpr Box<Real> box_of(const Vec3<Real>& point) {
  return {point, point};
}
template <Precision Real>
KITH_INLINE constexpr Box<Real> box_of(const Box<Real>& box) {
  return box;
}
template <Precision Real>
KITH_INLINE Box<Real> box_of(const Sphere<Real>& sphere) {
  return detail::widened(box_of(sphere.centre), sphere.radius);
}
template <Precision Real>
KITH_INLINE constexpr Box<Real> box_of(const Triangle<Real>& triangle) {
  return merge(merge(box_of(triangle.a), box_of(triangle.b)), box_of(triangle.c));
}

template <ShapeOrPoint T>
using PrecisionOf = typename decltype(box_of(std::declval<T>()).low)::value_type;

// Whether trees and queries take a shape: it is finite, a box is not inside out, and a sphere's
// radius is not negative, nor so large that the square of its diameter overflows.
template <Precision Real>
KITH_INLINE constexpr bool is_valid(const Vec3<Real>& point) {
  return is_finite(point);
}
template <Precision Real>
KITH_INLINE constexpr bool is_valid(const Box<Real>& box) {
  return is_finite(box.low) && is_finite(box.high) && box.low[0] <= box.high[0] &&
         box.low[1] <= box.high[1] && box.low[2] <= box.high[2];
}
template <Precision Real>
KITH_INLINE constexpr bool is_valid(const Sphere<Real>& sphere) {
  return is_finite(sphere.centre) && sphere.radius >= 0 &&
         4 * sphere.radius * sphere.radius <= std::numeric_limits<Real>::max();
}
template <Precision Real>
KITH_INLINE constexpr bool is_valid(const Triangle<Real>& triangle) {
  return is_finite(triangle.a) && is_finite(triangle.b) && is_finite(triangle.c);
}

/// Whether two shapes or points touch. A triangle stands for its box. Two spheres touch if
/// d² ≤ (ra + rb)², and a sphere touches a box if d² ≤ r² at the box's nearest point.
template <ShapeOrPoint A, ShapeOrPoint B>
  requires std::same_as<PrecisionOf<A>, PrecisionOf<B>>
KITH_INLINE bool overlaps(const A& a, const B& b) {
  using Real = PrecisionOf<A>;
  if constexpr (std::same_as<A, Sphere<Real>> && std::same_as<B, Sphere<Real>>) {
    return overlaps(Sphere<Real>{a.centre, a.radius + b.radius}, b.centre);
  } else if constexpr (std::same_as<A, Sphere<Real>>) {
    const Vec3<Real> gap = vector_between(a.centre, nearest_in(box_of(b), a.centre));
    return dot(gap, gap) <= a.radius * a.radius;
  } else if constexpr (std::same_as<B, Sphere<Real>>) {
    return overlaps(b, a);
  } else {
    const Box<Real> first = box_of(a);
    const Box<Real> second = box_of(b);
    unsigned all = 1;  // one branch in place of six
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      all &= unsigned{first.low[axis] <= second.high[axis]} &
             unsigned{second.low[axis] <= first.high[axis]};
    return all != 0;
  }
}

namespace detail {

/// A bound on the rounding of the overlap and ray tests, as a share of a shape's size and of the
/// distance along a ray. None of them adds up to more than twenty half units in the last place.
template <Precision Real>
inline constexpr Real test_slack = 16 * std::numeric_limits<Real>::epsilon();

/// A box for pruning. Shapes that `overlaps` accepts have reaches that overlap, and a ray meets the
/// reach of a shape that it hits.
template <ShapeOrPoint T>
KITH_INLINE auto reach_of(const T& shape) {
  using Real = PrecisionOf<T>;
  if constexpr (std::same_as<T, Sphere<Real>>) {
    constexpr Real square_underflows = sizeof(Real) == 4 ? Real{0x1p-62} : Real(0x1p-510);
    return widened(box_of(shape.centre),
                   shape.radius + shape.radius * (2 * test_slack<Real>)+square_underflows);
  } else if constexpr (std::same_as<T, Triangle<Real>>) {
    const Box<Real> box = box_of(shape);
    return widened(box, largest_part(vector_between(box.low, box.high)) * test_slack<Real>);
  } else {
    return box_of(shape);
  }
}

}  // namespace detail
}  // namespace kith
