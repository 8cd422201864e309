// A short description of where a rank's points are: the top of their radix tree.
#pragma once

#include "space.hpp"

namespace kith::detail {

/// The box round some places, and their largest radius.
struct Region {
  Box<double> box = Box<double>::empty();
  double radius = 0;

  bool is_empty() const { return box.low[0] > box.high[0]; }
};

struct Outline {
  Places places;
  Buffer<double> radii;
  Region whole = {};
  /// Each has at most about a 64th of the points, unless they coincide.
  std::vector<Region> regions = {};
  Buffer<Index> region_of_point = {};
};

Outline outline_of(Context& context, Places places, Buffer<double> radii);

/// `count` copies of one radius.
Buffer<double> equal_radii(Context& context, std::size_t count, double radius);

}  // namespace kith::detail
