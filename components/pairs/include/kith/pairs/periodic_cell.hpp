// The cell that repeats in a periodic system.
#pragma once

#include <array>

#include "kith/geometry/box.hpp"

namespace kith {

/// Any independent vectors, skewed or left-handed. They are rounded to the points' precision.
/// The vector of an open axis is ignored, and points may lie anywhere.
struct PeriodicCell {
  /// a, b and c, each as (x, y, z).
  std::array<Vec3<double>, 3> vectors{};
  std::array<bool, 3> periodic{true, true, true};

  static constexpr PeriodicCell orthorhombic(double x, double y, double z) {
    return {{{{x, 0, 0}, {0, y, 0}, {0, 0, z}}}};
  }

  /// For points in two dimensions.
  static constexpr PeriodicCell rectangle(double x, double y) {
    return {orthorhombic(x, y, 0).vectors, {true, true, false}};
  }
};

/// How many times each of a cell's vectors is added to a neighbour.
using Shift = Vec3<std::int32_t>;

}  // namespace kith
