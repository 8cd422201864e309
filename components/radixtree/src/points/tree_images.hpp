// Chooses the image of each point that a tree in a periodic cell fits its boxes to.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith::detail {

/// Images that all lie in about one cell, by id. The points are finite. Throws
/// std::invalid_argument for one that is too many cells away.
template <Precision Real>
Buffer<Vec3<Real>> first_images(Context& context, const PointsView<Real>& points,
                                const Lattice<Real>& lattice);

/// The images that a tree has, by id; in open space, its points.
template <Precision Real>
Buffer<Vec3<Real>> images_in(Context& context, const PointTreeData<Real>& tree);

/// Gives each slot of `state` the image of its point that is nearest to its anchor, so that a point
/// which wraps round the cell stays in its leaf. Throws as above.
template <Precision Real>
void choose_images(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                   const Vec3<Real>* anchors, PointTreeState<Real>& state);

template <Precision Real>
KITH_INLINE Vec3<Real> image_at(const PointTreeData<Real>& tree, Index slot) {
  const Vec3<Real> given = tree.points[slot].position;
  if (tree.images.shifts == nullptr) return given;
  return converted<Real>(
      tree.images.lattice->moved_by(given, converted<double>(tree.images.shift_of(slot))));
}

}  // namespace kith::detail
