// What holds for every set of points that is read, however damaged its file.
#pragma once

#include <algorithm>
#include <cmath>

#include "kith/io.hpp"

namespace kith::test {

template <Precision Real>
bool is_sound(const io::PointCloud<Real>& points, const io::ReadOptions& options,
              std::size_t file_size) {
  const auto finite = [](double value) { return std::isfinite(value); };
  return (points.dimensions == 2 || points.dimensions == 3) &&
         points.coordinates.size() == points.size() * points.dimensions &&
         points.coordinates.capacity() <= (2 * file_size) + 3 &&
         points.radii.size() == (options.radii ? points.size() : 0) &&
         std::ranges::all_of(points.coordinates, finite) &&
         std::ranges::all_of(points.radii, finite) &&
         (!points.lattice || std::ranges::all_of(*points.lattice, finite));
}

}  // namespace kith::test
