// Sizes of a lattice, worked out on the host.
#pragma once

#include <cmath>
#include <numbers>

#include "kith/pairs/detail/lattice.hpp"

namespace kith::detail {

/// Enough cells to be worth a host thread.
inline constexpr std::size_t lattices_per_task = 64;

/// What a search needs to know of all its lattices together, along each Cartesian axis.
struct LatticeExtent {
  /// Holds the reduced cells, grown by the reach.
  Box<double> padded = Box<double>::empty();
  /// The most terms of shift · cell that are not zero.
  Vec3<double> terms{};
  /// The most that the step from a wrapped point to its ghost adds to the sum of their sizes.
  Vec3<double> ghost_terms{};
  double per_height = 0;
  /// The most that such a step adds to the size of a shift.
  double ghost_shift = 0;

  template <Precision Real>
  static LatticeExtent of(const Lattice<Real>& lattice, double reach) {
    LatticeExtent extent{.padded = {}};
    for (int m = 0; m < 3; ++m) {
      const double margin = reach * lattice.per_height[m];
      const double steps = std::ceil(margin);
      for (int axis = 0; axis < 3; ++axis) {
        const double from = (lattice.corner[m] - margin) * lattice.edges[m][axis];
        const double to = (lattice.corner[m] + 1 + margin) * lattice.edges[m][axis];
        extent.padded.low[axis] += std::min(from, to);
        extent.padded.high[axis] += std::max(from, to);
        extent.terms[axis] += lattice.vectors[m][axis] != 0 ? 1 : 0;
        for (int k = 0; k < 3; ++k)
          extent.ghost_terms[axis] +=
              steps * std::abs(lattice.reduced[m][k] * double{lattice.vectors[k][axis]});
      }
      for (const std::int32_t part : lattice.reduced[m])
        extent.ghost_shift += steps * std::abs(part);
      extent.per_height = std::max(extent.per_height, lattice.per_height[m]);
    }
    return extent;
  }

  void include(const LatticeExtent& other) {
    padded = merge(padded, other.padded);
    for (int axis = 0; axis < 3; ++axis) {
      terms[axis] = std::max(terms[axis], other.terms[axis]);
      ghost_terms[axis] = std::max(ghost_terms[axis], other.ghost_terms[axis]);
    }
    per_height = std::max(per_height, other.per_height);
    ghost_shift = std::max(ghost_shift, other.ghost_shift);
  }

  /// A box for wrapped points and their ghosts.
  template <Precision Real>
  Box<Real> around(Box<Real> wrapped) const {
    constexpr double most = std::numeric_limits<Real>::max();
    for (int axis = 0; axis < 3; ++axis) {
      if (terms[axis] == 0) continue;
      wrapped.low[axis] =
          std::min(wrapped.low[axis], static_cast<Real>(std::max(padded.low[axis], -most)));
      wrapped.high[axis] =
          std::max(wrapped.high[axis], static_cast<Real>(std::min(padded.high[axis], most)));
    }
    return wrapped;
  }
};

/// See `PairRules::doubt`. Rounding the two squared distances, and the limits that lanes compare
/// with, widens it.
template <Precision Real>
Real doubt_for(double image_error, double reach) {
  using Limits = std::numeric_limits<Real>;
  const double error = image_error + 4 * double{Limits::epsilon()} * reach;
  return static_cast<Real>(error * (2 * reach + error) + 4 * double{Limits::min()});
}

/// A lower bound on the images of any one point within `cutoff` of any other, if no two points are
/// further apart than `thickness` along the open directions. The cells round the lattice points of
/// a ball cover a smaller ball, and no cell is larger than the product of its edges.
template <Precision Real>
double fewest_images_in_range(const Lattice<Real>& lattice, double cutoff, double thickness) {
  constexpr std::array<double, 4> unit_ball{1, 2, std::numbers::pi, 4 * std::numbers::pi / 3};
  int rank = 0;
  double edges = 0;
  double volume = 1;
  for (const Vec3<double>& vector : lattice.edges) {
    if (is_zero(vector)) continue;
    ++rank;
    const double edge = std::hypot(vector[0], vector[1], vector[2]);
    edges += edge;
    volume *= edge;
  }
  if (rank == 0) return 0;
  const double radius = cutoff - (rank == 3 ? 0 : thickness) - edges / 2;
  return radius > 0 ? unit_ball[rank] * std::pow(radius, rank) / volume : 0;
}

}  // namespace kith::detail
