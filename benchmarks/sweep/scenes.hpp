// Clouds for which no speed target is stated. Each gives point i, in no spatial order.
#pragma once

#include <algorithm>

#include "clouds.hpp"

namespace clouds {

/// A duct 400 times as long as it is wide.
inline Point channel(std::size_t i) {
  const auto [u, v, w] = random_point(3, i);
  return {400 * u, v, w};
}

/// A fifth of the points fill the unit cube. The rest are in 4,096 haloes whose density falls as
/// 1/r², and of which the richest has 1.6% of them and the poorest 0.012%.
inline Point haloes(std::size_t i) {
  const Point own = random_point(4, i);
  if (random_unit(5, i) < 0.2) return own;
  const double halo = std::floor(4096 * std::pow(random_unit(6, i), 2));
  const double share = (std::sqrt(halo + 1) - std::sqrt(halo)) / 64;
  const Point centre = random_point(7, static_cast<std::size_t>(halo));
  const Point offset = on_sphere(0.1 * std::cbrt(share) * own[0], own[1], own[2]);
  return {centre[0] + offset[0], centre[1] + offset[1], centre[2] + offset[2]};
}

/// An aerial scan of hills a kilometre wide. A fifth of it is trees, up to 20 m above the ground.
inline Point terrain(std::size_t i) {
  const auto [u, v, w] = random_point(8, i);
  const double ground = 60 * std::sin(5 * u) * std::cos(4 * v) + 8 * std::sin(31 * u + 17 * v);
  return {1000 * u, 1000 * v, ground + 100 * std::max(w - 0.8, 0.0)};
}

/// A thread 0.002 thick, wound in a knot through the cube [-1, 1]³.
inline Point filament(std::size_t i) {
  const auto [u, v, w] = random_point(9, i);
  const Point offset = on_sphere(0.001 * std::cbrt(random_unit(10, i)), v, w);
  const double turn = 2 * pi * u;
  return {std::cos(3 * turn + 0.7) + offset[0], std::cos(4 * turn + 0.2) + offset[1],
          std::cos(7 * turn) + offset[2]};
}

}  // namespace clouds
