// The one kernel of a step: it copies the points, and measures how they have moved since the build.
#pragma once

#include <limits>

#include "kith/geometry/rounding.hpp"
#include "steps/state.hpp"

namespace kith::detail {

template <Precision Real>
struct TwoLargest {
  Real first = 0;
  Real second = 0;

  KITH_INLINE TwoLargest operator+(const TwoLargest& other) const {
    return {std::max(first, other.first),
            std::max(std::min(first, other.first), std::max(second, other.second))};
  }
};

/// A displacement is what is left of a point's move without the cell's deformation and without
/// whole cell vectors.
template <Precision Real>
struct Motion {
  static constexpr Index relabelled = 1;  // an id, a type or the choice of rows has changed
  static constexpr Index bad = 2;

  /// Squared displacements, and the same less the drift of the step before.
  TwoLargest<Real> from_rest, from_drift;
  Box<Real> displacements = Box<Real>::empty();
  /// The most by which a range passes what the deformation has left of its anchor's.
  Real excess = std::numeric_limits<Real>::lowest();
  Real magnitude = 0;
  Index flags = 0;

  KITH_INLINE Motion operator+(const Motion& other) const {
    return {from_rest + other.from_rest,
            from_drift + other.from_drift,
            merge(displacements, other.displacements),
            std::max(excess, other.excess),
            std::max(magnitude, other.magnitude),
            flags | other.flags};
  }
};

/// An array that must be as it was at the build.
template <std::integral T>
struct Unchanged {
  View<const T> then;
  const T* now;

  KITH_INLINE bool holds_at(std::size_t i) const { return i >= then.size() || then[i] == now[i]; }
};

/// Loading a point twice stores the same bytes twice.
template <Precision Real>
struct MeasureMotion {
  StepSource<Real> source;
  const StepPoint<Real>* anchors;
  FrameView<Real> frames;
  Vec3<double> drift;
  Real stretch;
  Unchanged<std::uint64_t> ids, global_ids;
  Unchanged<Index> row_subset;
  StepPoint<Real>* points;
  Shift* wraps;

  KITH_INLINE Motion<Real> operator()(std::size_t item) const {
    Motion<Real> motion;
    if (!(ids.holds_at(item) && global_ids.holds_at(item) && row_subset.holds_at(item)))
      motion.flags = Motion<Real>::relabelled;
    if (item >= source.points.size()) return motion;
    const auto i = static_cast<Index>(item);
    const StepPoint<Real> point = source[i];
    const StepPoint<Real> anchor = load_wide(anchors + i);
    store_wide(points + i, point);
    if (source.types != nullptr && point.range != anchor.range)
      motion.flags = Motion<Real>::relabelled;
    if (!is_finite(point.position) || !(point.range >= 0)) motion.flags = Motion<Real>::bad;
    motion.excess = point.range - stretch * anchor.range;

    Vec3<double> moved{};
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      moved[axis] = double{point.position[axis]} - anchor.position[axis];
    if (frames.cells != nullptr) {
      const Frame<Real>& frame = frames.of(i);
      motion.magnitude = periodic_magnitude(frame.lattice, point.position);
      take_out_cell(frame, anchor.position, i, moved);
    }
    const Vec3<Real> displacement = less(moved, {});
    motion.displacements = {displacement, displacement};
    motion.from_rest.first = square_of(displacement);
    motion.from_drift.first = square_of(less(moved, drift));
    return motion;
  }

 private:
  KITH_INLINE void take_out_cell(const Frame<Real>& frame, const Vec3<Real>& anchor, Index i,
                                 Vec3<double>& moved) const {
    const Lattice<Real>& lattice = frame.lattice;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      moved[axis] -= frame.strain[axis][0] * anchor[0] + frame.strain[axis][1] * anchor[1] +
                     frame.strain[axis][2] * anchor[2];
    const Vec3<double> parts = lattice.fractions(
        Vec3<double>{moved[0] - drift[0], moved[1] - drift[1], moved[2] - drift[2]});
    const Vec3<double> steps{nearest_whole(parts[0]), nearest_whole(parts[1]),
                             nearest_whole(parts[2])};
    Shift wrap{};
    if (!is_zero(steps)) {
      const Vec3<double> shift = lattice.shift_for(steps);
      KITH_UNROLL
      for (int k = 0; k < 3; ++k) {
        // A wrap that does not fit stays in the displacement.
        wrap[k] = __builtin_fabs(shift[k]) < 0x1p31 ? static_cast<std::int32_t>(shift[k]) : 0;
        KITH_UNROLL
        for (int axis = 0; axis < 3; ++axis)
          moved[axis] -= wrap[k] * double{lattice.vectors[k][axis]};
      }
    }
    if (wraps != nullptr) wraps[i] = wrap;
  }

  static KITH_INLINE Vec3<Real> less(const Vec3<double>& a, const Vec3<double>& b) {
    return {static_cast<Real>(a[0] - b[0]), static_cast<Real>(a[1] - b[1]),
            static_cast<Real>(a[2] - b[2])};
  }
  static KITH_INLINE Real square_of(const Vec3<Real>& v) {
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
  }
};

}  // namespace kith::detail
