// Sizes of a lattice, worked out on the host.
#pragma once

#include <cmath>
#include <numbers>

#include "kith/pairs/detail/lattice.hpp"

namespace kith::detail {

/// What a search needs to know of all its lattices together, along each Cartesian axis.
struct LatticeExtent {
  /// Holds the reduced cells, grown by the reach.
  Box<double> padded = Box<double>::empty();
  /// The most terms of shift · cell that are not zero.
  Vec3<double> terms{};
  /// The most that the step from a wrapped point to its ghost adds to the sum of their sizes.
  Vec3<double> ghost_terms{};
  double per_height = 0;

  template <Precision Real>
  void include(const Lattice<Real>& lattice, double reach) {
    Box<double> cell{};
    Vec3<double> own_terms{};
    Vec3<double> sizes{};
    for (int m = 0; m < 3; ++m) {
      const double margin = reach * lattice.per_height[m];
      const double steps = std::ceil(margin);
      const Vec3<double>& vector = lattice.edges[m];
      const double from = lattice.corner[m] - margin;
      const double to = lattice.corner[m] + 1 + margin;
      for (int axis = 0; axis < 3; ++axis) {
        cell.low[axis] += std::min(from * vector[axis], to * vector[axis]);
        cell.high[axis] += std::max(from * vector[axis], to * vector[axis]);
        own_terms[axis] += lattice.vectors[m][axis] != 0 ? 1 : 0;
        for (int k = 0; k < 3; ++k)
          sizes[axis] += steps * std::abs(lattice.reduced[m][k] * double{lattice.vectors[k][axis]});
      }
      per_height = std::max(per_height, lattice.per_height[m]);
    }
    padded = merge(padded, cell);
    for (int axis = 0; axis < 3; ++axis) {
      terms[axis] = std::max(terms[axis], own_terms[axis]);
      ghost_terms[axis] = std::max(ghost_terms[axis], sizes[axis]);
    }
  }
};

/// A lower bound on the images of any one point within `cutoff` of any other, if no two points are
/// further apart than `thickness` along the open directions. The cells round the lattice points of
/// a ball cover a smaller ball, and no cell is larger than the product of its edges.
template <Precision Real>
double fewest_images_in_range(const Lattice<Real>& lattice, double cutoff, double thickness) {
  constexpr std::array<double, 4> unit_ball{1, 2, std::numbers::pi, 4 * std::numbers::pi / 3};
  int rank = 0;
  double edges = 0;
  double volume = 1;
  for (; rank < 3 && lattice.per_height[rank] != 0; ++rank) {
    const Vec3<double>& vector = lattice.edges[rank];
    const double edge = std::hypot(vector[0], vector[1], vector[2]);
    edges += edge;
    volume *= edge;
  }
  const double radius = cutoff - (rank == 3 ? 0 : thickness) - edges / 2;
  return radius > 0 ? unit_ball[rank] * std::pow(radius, rank) / volume : 0;
}

}  // namespace kith::detail
