// Rays, and where they meet shapes. Results have the same bits on every target.
#pragma once

#include "kith/geometry/shapes.hpp"

namespace kith {

/// The points origin + t · direction for t_min ≤ t ≤ t_max. The direction may have any length.
template <Precision Real>
struct Ray {
  Vec3<Real> origin;
  Vec3<Real> direction;
  Real t_min = 0;
  Real t_max = std::numeric_limits<Real>::infinity();

  KITH_INLINE Vec3<Real> at(Real t) const { return moved_along(origin, direction, t); }
};

/// Whether queries take a ray: only t_max is infinite, the direction is not zero, and t_min is not
/// negative. A range that is empty is valid, and hits nothing.
template <Precision Real>
KITH_INLINE bool is_valid(const Ray<Real>& ray) {
  return is_finite(ray.origin) && is_finite(ray.direction) && !is_zero(ray.direction) &&
         ray.t_min >= 0 && ray.t_min <= std::numeric_limits<Real>::max() &&
         !__builtin_isnan(ray.t_max);
}

inline constexpr Index no_object = ~Index{0};

/// The first point of a ray that lies in a shape; false if there is none. Spheres and boxes are
/// solid, so a ray that starts in one hits it at t_min.
template <Precision Real>
struct Hit {
  Real t = std::numeric_limits<Real>::infinity();
  /// On a triangle the point is (1 − u − v) a + u b + v c. Zero for other shapes.
  Real u = 0;
  Real v = 0;
  /// The shape's number, where a tree was asked.
  Index object = no_object;

  KITH_INLINE constexpr explicit operator bool() const {
    return t < std::numeric_limits<Real>::infinity();
  }
  friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

namespace detail {

/// What the test of one valid ray against many shapes of a kind works out once.
template <Shape T>
class RayTest;

template <Precision Real>
class RayTest<Box<Real>> {
 public:
  KITH_INLINE explicit RayTest(const Ray<Real>& ray) : ray_(ray) {}

  /// Divides, since reciprocals would round apart two faces that the ray meets at once.
  KITH_INLINE Hit<Real> operator()(const Box<Real>& box) const {
    Real entry = ray_.t_min;
    Real exit = ray_.t_max;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Real step = ray_.direction[axis] + 0;  // makes -0 into +0
      const Real low = (box.low[axis] - ray_.origin[axis]) / step;
      const Real high = (box.high[axis] - ray_.origin[axis]) / step;
      // A ray that runs in a face gives NaN, which limits nothing.
      entry = raised_to(entry, step < 0 ? high : low);
      exit = lowered_to(exit, step < 0 ? low : high);
    }
    return entry <= exit ? Hit<Real>{entry} : Hit<Real>{};
  }

 private:
  Ray<Real> ray_;
};

/// Measures from the ray's closest approach, which keeps small, far spheres accurate.
template <Precision Real>
class RayTest<Sphere<Real>> {
 public:
  KITH_INLINE explicit RayTest(const Ray<Real>& ray)
      : ray_(ray),
        scale_(largest_part(ray.direction)),
        step_{ray.direction[0] / scale_, ray.direction[1] / scale_, ray.direction[2] / scale_},
        squared_step_(dot(step_, step_)) {}

  KITH_INLINE Hit<Real> operator()(const Sphere<Real>& sphere) const {
    const Vec3<Real> offset = vector_between(ray_.origin, sphere.centre);
    const Real closest = dot(offset, step_) / squared_step_;
    const Vec3<Real> gap = moved_along(offset, step_, -closest);
    const Real inside = fused(sphere.radius, sphere.radius, -dot(gap, gap));
    if (!(inside >= 0)) return {};
    const Real half_chord = root_of(inside / squared_step_);
    const Real entry = raised_to(ray_.t_min, (closest - half_chord) / scale_);
    const Real exit = lowered_to(ray_.t_max, (closest + half_chord) / scale_);
    return entry <= exit ? Hit<Real>{entry} : Hit<Real>{};
  }

 private:
  Ray<Real> ray_;
  Real scale_;
  Vec3<Real> step_;
  Real squared_step_;
};

/// The watertight test of Woop, Benthin and Wald (2013): a shear takes the ray to the z axis, and a
/// vertex to one place whichever triangle it is in. Fused products take the place of their fallback
/// to a wider type.
template <Precision Real>
class RayTest<Triangle<Real>> {
 public:
  KITH_INLINE explicit RayTest(const Ray<Real>& ray)
      : ray_(ray),
        along_x_(size_of(ray.direction[0]) == largest_part(ray.direction)),
        along_z_(!along_x_ && size_of(ray.direction[2]) == largest_part(ray.direction)) {
    const Vec3<Real> step = turned(ray.direction);
    shear_ = {-step[0] / step[2], -step[1] / step[2], step[2]};
  }

  KITH_INLINE Hit<Real> operator()(const Triangle<Real>& triangle) const {
    const Vec3<Real> a = sheared(triangle.a);
    const Vec3<Real> b = sheared(triangle.b);
    const Vec3<Real> c = sheared(triangle.c);
    const Real of_a = difference_of_products(b[0], c[1], b[1], c[0]);
    const Real of_b = difference_of_products(c[0], a[1], c[1], a[0]);
    const Real of_c = difference_of_products(a[0], b[1], a[1], b[0]);
    const Real least = lowered_to(lowered_to(of_a, of_b), of_c);
    const Real most = raised_to(raised_to(of_a, of_b), of_c);
    if (lowered_to(most, -least) > 0) return {};

    // A triangle that is seen edge on has no area, or one that has lost its digits.
    using Limits = std::numeric_limits<Real>;
    const Real area = of_a + of_b + of_c;
    if (size_of(area) < Limits::min() || size_of(area) > Limits::max()) return {};
    const Real u = of_b / area;
    const Real v = of_c / area;
    const Real t = fused(u, b[2] - a[2], fused(v, c[2] - a[2], a[2])) / shear_[2];
    const bool hits = t >= ray_.t_min && t <= ray_.t_max;
    return hits ? Hit<Real>{t + 0, u + 0, v + 0} : Hit<Real>{};  // no -0
  }

 private:
  /// Puts the ray's main axis last.
  KITH_INLINE Vec3<Real> turned(const Vec3<Real>& v) const {
    const auto [x, y, z] = v;
    const Real main = along_x_ ? x : y;
    return {along_x_ ? y : x, along_z_ ? y : z, along_z_ ? z : main};
  }

  KITH_INLINE Vec3<Real> sheared(const Vec3<Real>& vertex) const {
    const auto [x, y, z] = turned(vector_between(ray_.origin, vertex));
    return {fused(shear_[0], z, x), fused(shear_[1], z, y), z};
  }

  Ray<Real> ray_;
  bool along_x_;
  bool along_z_;
  Vec3<Real> shear_;
};

}  // namespace detail

/// A ray that is not valid hits nothing. No ray passes between triangles that share vertices.
template <Shape T>
KITH_INLINE Hit<PrecisionOf<T>> intersect(const Ray<PrecisionOf<T>>& ray, const T& shape) {
  return is_valid(ray) ? detail::RayTest<T>(ray)(shape) : Hit<PrecisionOf<T>>{};
}

}  // namespace kith
