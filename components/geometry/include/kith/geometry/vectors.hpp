// Vector arithmetic with the same bits on every target. Each product that is added to something is
// fused by hand, so a compiler has nothing left to contract.
#pragma once

#include "kith/geometry/box.hpp"

namespace kith {

/// Correctly rounded on every target, which std::sqrt is not on an NVIDIA GPU.
template <Precision Real>
KITH_INLINE Real root_of(Real square) {
  if constexpr (std::same_as<Real, float>)
    return __builtin_sqrtf(square);
  else
    return __builtin_sqrt(square);
}

namespace detail {

/// a · b + c, rounded once.
template <Precision Real>
KITH_INLINE Real fused(Real a, Real b, Real c) {
  if constexpr (std::same_as<Real, float>)
    return __builtin_fmaf(a, b, c);
  else
    return __builtin_fma(a, b, c);
}

/// a · b − c · d by Kahan's method: within two roundings, and never of the wrong sign.
template <Precision Real>
KITH_INLINE Real difference_of_products(Real a, Real b, Real c, Real d) {
  const Real rounded = c * d;
  return fused(a, b, -rounded) + fused(-c, d, rounded);
}

template <Precision Real>
KITH_INLINE Real size_of(Real value) {
  if constexpr (std::same_as<Real, float>)
    return __builtin_fabsf(value);
  else
    return __builtin_fabs(value);
}

/// Both return `kept` if `other` is NaN.
template <Precision Real>
KITH_INLINE constexpr Real raised_to(Real kept, Real other) {
  return other > kept ? other : kept;
}
template <Precision Real>
KITH_INLINE constexpr Real lowered_to(Real kept, Real other) {
  return other < kept ? other : kept;
}

template <Precision Real>
KITH_INLINE Real largest_part(const Vec3<Real>& v) {
  return raised_to(raised_to(size_of(v[0]), size_of(v[1])), size_of(v[2]));
}

}  // namespace detail

/// to − from.
template <Precision Real>
KITH_INLINE constexpr Vec3<Real> vector_between(const Vec3<Real>& from, const Vec3<Real>& to) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

/// point + steps · step.
template <Precision Real>
KITH_INLINE Vec3<Real> moved_along(const Vec3<Real>& point, const Vec3<Real>& step,
                                   std::type_identity_t<Real> steps) {
  return {detail::fused(steps, step[0], point[0]), detail::fused(steps, step[1], point[1]),
          detail::fused(steps, step[2], point[2])};
}

/// `dot(d, d)` has the bits of the searches' squared distance.
template <Precision Real>
KITH_INLINE Real dot(const Vec3<Real>& a, const Vec3<Real>& b) {
  using detail::fused;
  return fused(a[0], b[0], fused(a[1], b[1], fused(a[2], b[2], Real{0})));
}

template <Precision Real>
KITH_INLINE Vec3<Real> cross(const Vec3<Real>& a, const Vec3<Real>& b) {
  return {detail::difference_of_products(a[1], b[2], a[2], b[1]),
          detail::difference_of_products(a[2], b[0], a[0], b[2]),
          detail::difference_of_products(a[0], b[1], a[1], b[0])};
}

/// `v` is not zero.
template <Precision Real>
KITH_INLINE Vec3<Real> unit_vector(const Vec3<Real>& v) {
  const Real largest = detail::largest_part(v);
  const Vec3<Real> tame{v[0] / largest, v[1] / largest, v[2] / largest};
  const Real length = root_of(dot(tame, tame));
  return {tame[0] / length, tame[1] / length, tame[2] / length};
}

}  // namespace kith
