// Chooses the image of each point that a tree in a periodic cell fits its boxes to.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith::detail {

/// For each reduced vector, whether the points span so much of it that they are wrapped.
using Wrapping = Vec3<bool>;

template <Precision Real>
Wrapping wrapping_for(Context& context, const PointsView<Real>& points,
                      const Lattice<Real>& lattice);

/// The wrapped points, by id. Those that are too many cells away come out as zero.
template <Precision Real>
Buffer<Vec3<Real>> wrapped_points(Context& context, const PointsView<Real>& points,
                                  const Lattice<Real>& lattice, Wrapping wrapping);

// These fill the slots of `state`, which has at least one, and its images. They throw
// std::invalid_argument for a point that is not finite or is too many cells away.

template <Precision Real>
void place_wrapped(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                   Wrapping wrapping, PointTreeState<Real>& state);

/// Keeps each image near the one that it had, so that a point which wraps round the cell stays in
/// its leaf; but all within two cells, since searches step across them.
template <Precision Real>
void place_near(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                const PointTreeData<Real>& before, const Lattice<Real>& lattice_before,
                PointTreeState<Real>& state);

template <Precision Real>
KITH_INLINE Vec3<Real> image_at(const PointTreeData<Real>& tree, Index slot) {
  const Vec3<Real> given = tree.points[slot].position;
  const Vec3<Real> shift = tree.images.shift_of(slot);
  return is_zero(shift)
             ? given
             : converted<Real>(tree.images.lattice->moved_by(given, converted<double>(shift)));
}

}  // namespace kith::detail
