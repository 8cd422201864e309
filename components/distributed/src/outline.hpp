// A short description of where a rank's points are: the top of their radix tree.
#pragma once

#include "kith/pairs/distance.hpp"
#include "kith/radixtree/karras.hpp"
#include "space.hpp"

namespace kith::detail {

/// The box round some places, and their largest radius.
struct Region {
  Box<double> box = Box<double>::empty();
  double radius = 0;

  bool is_empty() const { return box.low[0] > box.high[0]; }
};

KITH_INLINE double squared_diagonal(const Box<double>& box) {
  return squared_distance(box.low, box.high);
}

using PlaceTree = RadixTree<std::uint64_t, double>;

struct FittedPlaceTree {
  PlaceTree tree;
  Field<Box<double>> boxes;
  Field<double> largest_radii;
  /// For each node, whether it lies above the outline's regions.
  Buffer<bool> is_above;
};

struct Outline {
  Places places;
  Buffer<double> radii;
  Region whole = {};
  /// Each has at most about a 64th of the points, unless they coincide.
  std::vector<Region> regions = {};
  Buffer<Index> region_of_point = {};
  std::optional<FittedPlaceTree> fitted = {};  // unless there are no points
};

Outline outline_of(Context& context, Places places, Buffer<double> radii);

/// The regions just below the nodes that are `opened`. It numbers each point's, if given room.
std::vector<Region> regions_below(Context& context, const FittedPlaceTree& fitted,
                                  const Buffer<bool>& opened, Index* region_of_point = nullptr);

/// `count` copies of one radius.
Buffer<double> equal_radii(Context& context, std::size_t count, double radius);

}  // namespace kith::detail
