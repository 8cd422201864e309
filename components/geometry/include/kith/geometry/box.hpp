// Vectors and axis-aligned boxes. Two-dimensional data has z = 0.
#pragma once

#include <array>
#include <limits>

#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class T>
concept Coordinate = std::is_arithmetic_v<T>;

template <Coordinate T>
using Vec3 = std::array<T, 3>;

template <Coordinate T>
constexpr bool is_finite(const Vec3<T>& point) {
  return (point[0] * 0) + (point[1] * 0) + (point[2] * 0) == 0;  // NaN or infinity gives NaN
}

/// For kernels, where std::array's own comparison is a loop that forces both into memory.
template <Coordinate T>
constexpr bool is_zero(const Vec3<T>& v) {
  return v[0] == 0 && v[1] == 0 && v[2] == 0;
}

/// A closed box.
template <Coordinate T>
struct Box {
  Vec3<T> low;
  Vec3<T> high;

  /// The box that holds nothing, and that any merge replaces.
  static constexpr Box empty() {
    constexpr T most = std::numeric_limits<T>::max();
    constexpr T least = std::numeric_limits<T>::lowest();
    return {{most, most, most}, {least, least, least}};
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// The smallest box that holds both.
template <Coordinate T>
constexpr Box<T> merge(Box<T> a, const Box<T>& b) {
  for (int axis = 0; axis < 3; ++axis) {
    a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
    a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
  }
  return a;
}

/// The point of the box that is nearest to `point`.
template <Coordinate T>
constexpr Vec3<T> nearest_in(const Box<T>& box, Vec3<T> point) {
  for (int axis = 0; axis < 3; ++axis) {
    point[axis] = point[axis] < box.low[axis] ? box.low[axis] : point[axis];
    point[axis] = point[axis] > box.high[axis] ? box.high[axis] : point[axis];
  }
  return point;
}

}  // namespace kith
