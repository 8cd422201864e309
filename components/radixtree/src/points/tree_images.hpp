// Chooses the image of each point that a tree in a periodic cell fits its boxes to.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith::detail {

/// For each reduced vector, whether the points span so much of it that they are wrapped.
using Wrapping = Vec3<bool>;

/// Where some images lie, in fractions of the cell.
/// With the bounds side by side in a Box, clang 19 reduces more slowly on the host.
struct ImageSurvey {
  Vec3<double> low = Box<double>::empty().low;
  double magnitude = 0;
  Vec3<double> high = Box<double>::empty().high;
  Index first_too_far = no_point;
  Index any_shifted = 0;

  KITH_INLINE ImageSurvey operator+(const ImageSurvey& other) const {
    const Box<double> both = merge(Box<double>{low, high}, {other.low, other.high});
    return {both.low, std::max(magnitude, other.magnitude), both.high,
            std::min(first_too_far, other.first_too_far), any_shifted | other.any_shifted};
  }
};

/// Where points lie as they are given.
template <Precision Real>
struct Spread {
  Vec3<Real> low = Box<Real>::empty().low;
  ImageSurvey in_cell = {};
  Vec3<Real> high = Box<Real>::empty().high;

  KITH_INLINE Spread operator+(const Spread& other) const {
    const Box<Real> both = merge(Box<Real>{low, high}, {other.low, other.high});
    return {both.low, in_cell + other.in_cell, both.high};
  }

  Wrapping wrapping() const {
    constexpr double widest_left_alone = 1.25;  // cells: searches are fastest if no point is moved
    Wrapping wraps{};
    for (int m = 0; m < 3; ++m) wraps[m] = in_cell.high[m] - in_cell.low[m] > widest_left_alone;
    return wraps;
  }
};

/// Throws std::invalid_argument for a point that is not finite.
template <Precision Real>
Spread<Real> spread_of(Context& context, const PointsView<Real>& points,
                       const Lattice<Real>& lattice);

/// Gives `state` the lattice, and its images' survey. Throws std::invalid_argument if they are too
/// far from the cell to tell apart.
template <Precision Real>
void describe_images(Context& context, const Lattice<Real>& lattice, const ImageSurvey& survey,
                     PointTreeState<Real>& state);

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
