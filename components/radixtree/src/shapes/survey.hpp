// Checks the shapes or rays that a caller gives, and finds where they lie.
#pragma once

#include "kith/geometry.hpp"
#include "kith/geometry/ray.hpp"

namespace kith::detail {

// The point by which each is sorted: the middle of its box, by halves since a sum may overflow.
template <Precision Real>
KITH_INLINE Vec3<Real> place_of(const Box<Real>& box) {
  return {box.low[0] / 2 + box.high[0] / 2, box.low[1] / 2 + box.high[1] / 2,
          box.low[2] / 2 + box.high[2] / 2};
}
template <Precision Real>
KITH_INLINE Vec3<Real> place_of(const Triangle<Real>& triangle) {
  return place_of(box_of(triangle));
}
template <Precision Real>
KITH_INLINE Vec3<Real> place_of(const Sphere<Real>& sphere) {
  return sphere.centre;
}
template <Precision Real>
KITH_INLINE Vec3<Real> place_of(const Ray<Real>& ray) {
  return ray.origin;
}

template <Precision Real>
constexpr const char* fault_of(const Box<Real>&) {
  return "has a bound that is NaN or infinite, or a low bound above its high one";
}
template <Precision Real>
constexpr const char* fault_of(const Triangle<Real>&) {
  return "has a vertex that is NaN or infinite";
}
template <Precision Real>
constexpr const char* fault_of(const Sphere<Real>&) {
  return "has a centre that is NaN or infinite, or a radius that is negative, NaN or too large to "
         "square";
}
template <Precision Real>
constexpr const char* fault_of(const Ray<Real>&) {
  return "has a NaN, an infinity other than t_max, a direction of zero or a negative t_min";
}

template <Portable T>
struct Elements {
  View<const T> values;
  std::string_view name;

  std::size_t size() const { return values.size(); }
  KITH_INLINE T operator[](std::size_t i) const { return values[i]; }

  /// Asks a CPU for an element, which may lie across two cache lines.
  KITH_INLINE void expect(std::size_t i) const {
    __builtin_prefetch(values.data() + i);
    __builtin_prefetch(reinterpret_cast<const char*>(values.data() + i + 1) - 1);
  }

  [[noreturn]] void refuse(Context&, std::size_t i) const {
    throw std::invalid_argument(describe("kith: ", name, "[", i, "] ", fault_of(T{})));
  }
};

template <class S>
concept ItemSource = Portable<S> && requires(const S& source, Context& context, std::size_t i) {
  is_valid(source[i]);
  source.refuse(context, source.size());
};

inline Index checked_count(std::size_t count, std::string_view name) {
  if (count > most_points)
    throw std::invalid_argument(
        describe("kith: '", name, "' has ", count, " elements; the limit is ", most_points));
  return static_cast<Index>(count);
}

template <ItemSource S>
void check_each(Context& context, const S& source) {
  const auto is_bad = [source](std::size_t i) { return !is_valid(source[i]); };
  if (const auto bad = find_first(context, source.size(), is_bad)) source.refuse(context, *bad);
}

template <Precision Real>
struct Places {
  Buffer<Vec3<Real>> points;
  Box<Real> bounds;
};

/// Throws as `check_each` does, at no further cost: the place of what is not valid is NaN.
template <ItemSource S>
auto checked_places(Context& context, const S& source) {
  using Place = decltype(place_of(source[0]));
  using Real = typename Place::value_type;
  Places<Real> places{{context, source.size()}, {}};
  for_each(context, source.size(), [source, out = places.points.data()](std::size_t i) {
    const auto item = source[i];
    Place place = place_of(item);
    if (!is_valid(item)) place[0] = std::numeric_limits<Real>::quiet_NaN();
    out[i] = place;
  });
  try {
    places.bounds = bounds_of(context, view_points(places.points));
  } catch (const std::invalid_argument&) {
    check_each(context, source);
    throw;
  }
  return places;
}

}  // namespace kith::detail
