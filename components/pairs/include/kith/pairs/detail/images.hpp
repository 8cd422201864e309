// Turns a periodic search into an open one. Each point is wrapped into the reduced cell, and those
// near its faces get ghosts: further images, out to the reach of the search.
//
// An image's position is rounded, so it only prunes. `SearchSpace::error` bounds how far a distance
// between images can be from the one that the documented formula gives.
#pragma once

#include <optional>

#include "kith/buffer/memory/buffer.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/pairs/detail/lattice.hpp"

namespace kith::detail {

/// An image's position, and its point's id with a flag.
template <Precision Real>
struct Image {
  static constexpr Index shifted = Index{1} << 31;  // it is not where the caller put the point
  Vec3<Real> position;
  std::conditional_t<sizeof(Real) == 4, Index, Offset> flagged_id;  // as wide as Real: no padding

  KITH_INLINE Index id() const { return static_cast<Index>(flagged_id) & ~shifted; }
  KITH_INLINE bool is_shifted() const { return (flagged_id & shifted) != 0; }
};

template <Precision Real>
struct alignas(16) StoredImage {
  Image<Real> image;
};

/// The images of one set: first one for each point, inside the cell, then the ghosts.
template <Precision Real>
struct Images {
  Buffer<StoredImage<Real>> wrapped;
  Buffer<StoredImage<Real>> ghosts;  // may be longer than needed
  Offset ghost_count = 0;
};

/// What the caller's arrays and the lattices say about one set, on the context's device.
template <Precision Real>
struct PeriodicSet {
  PointsView<Real> points;
  LatticeView<Real> lattices;
};

template <Precision Real>
struct SearchSpace {
  /// Holds the candidates. In a periodic cell, rounding may leave a ghost just outside.
  Box<Real> bounds;
  /// The search's reach, with `error` added.
  double reach;
  double error = 0;
  /// Whether a point can be within reach of its own images.
  bool own_images = false;
  /// A home this far inside the cell has no shifted candidate within reach.
  double sheltered_depth = 0;
};

template <Precision Real>
struct PeriodicImages {
  SearchSpace<Real> space;
  Images<Real> of_points;
  Images<Real> of_queries;  // without ghosts
};

template <Precision Real>
struct WriteGhosts;

/// Wraps the sets and counts their ghosts, so that a job with too many can be refused.
template <Precision Real>
class ImagePlan {
 public:
  /// Copies the host's `lattices` to `resident`, which the sets point to. There is at least one
  /// point. Throws std::invalid_argument for one that is not finite, or is too many cells away.
  ImagePlan(Context& context, const PeriodicSet<Real>& points,
            const std::optional<PeriodicSet<Real>>& queries, View<Lattice<Real>> lattices,
            View<Lattice<Real>> resident, double reach);

  bool reaches_past_a_cell() const { return images_.space.own_images; }
  /// No two wrapped points or queries are further apart.
  double diameter() const { return diameter_; }

  /// Throws OutOfMemory if the ghosts cannot fit.
  PeriodicImages<Real> finish(Context& context) &&;

 private:
  WriteGhosts<Real> ghost_writer();

  PeriodicSet<Real> points_;
  PeriodicImages<Real> images_;
  Buffer<Offset> first_ghost_;
  double diameter_ = 0;
};

}  // namespace kith::detail
