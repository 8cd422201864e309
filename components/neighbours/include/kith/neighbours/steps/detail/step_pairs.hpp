// The entries of a Verlet list at one step, as kernels read them.
#pragma once

#include "kith/buffer/execution/wide_access.hpp"
#include "kith/pairs/detail/pair_rules.hpp"

namespace kith::detail {

template <Precision Real>
struct alignas(4 * sizeof(Real)) StepPoint {
  Vec3<Real> position;
  /// Its radius, its type, or the one cutoff.
  Real range;
};

/// A cell at one step.
template <Precision Real>
struct Frame {
  Lattice<Real> lattice;
  /// The rows of F - I, where F takes the cell of the last build to this one.
  std::array<Vec3<double>, 3> strain;
};

template <Precision Real>
struct FrameView {
  const Frame<Real>* frames = nullptr;    // null in open space
  const Index* frame_of_point = nullptr;  // null if there is one

  KITH_INLINE const Frame<Real>& of(Index i) const {
    return frames[frame_of_point == nullptr ? 0 : frame_of_point[i]];
  }
};

/// In a cell well over twice as high as the cutoff, only a point's nearest image can be in range,
/// and the positions tell which that is. Only smaller cells need a shift stored for each entry.
template <Precision Real>
struct StepPairs {
  Index rows = 0;
  const Offset* offsets = nullptr;
  const Index* indices = nullptr;
  const StepPoint<Real>* points = nullptr;

  RadiusWeights<Real> radii = {};
  const Real* type_cutoffs = nullptr;
  Index types = 0;

  FrameView<Real> frames = {};
  /// Points within this squared distance have no shift between them.
  Real unshifted_within = 0;
  const Shift* built_shifts = nullptr;
  /// With `built_shifts`: the cell vectors that the caller has added to each point since the build.
  const Shift* wraps = nullptr;

  struct Entry {
    Pair<Real> pair;
    bool in_range;
  };

  /// `home` is point i.
  KITH_INLINE Entry at(Offset entry, Index i, const StepPoint<Real>& home) const {
    const Index j = indices[entry];
    const StepPoint<Real> near = load_wide(points + j);
    Pair<Real> pair{i, j, {}, {}, 0};
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      pair.separation[axis] = near.position[axis] - home.position[axis];
    pair.squared_distance = squared_length(pair.separation);
    if (pair.squared_distance > unshifted_within) [[unlikely]]
      add_shift(pair, entry, home, near);
    const Real cutoff = cutoff_between(home, near);
    return {pair, pair.squared_distance <= cutoff * cutoff};
  }

 private:
  KITH_INLINE void add_shift(Pair<Real>& pair, Offset entry, const StepPoint<Real>& home,
                             const StepPoint<Real>& near) const {
    const Lattice<Real>& lattice = frames.of(pair.i).lattice;
    if (built_shifts == nullptr) {
      pair.shift = lattice.shift_between(near.position, home.position);
    } else {
      KITH_UNROLL
      for (int k = 0; k < 3; ++k)
        pair.shift[k] = static_cast<std::int32_t>(std::int64_t{built_shifts[entry][k]} +
                                                  wraps[pair.i][k] - wraps[pair.j][k]);
    }
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) pair.separation[axis] += lattice.offset(pair.shift, axis);
    pair.squared_distance = squared_length(pair.separation);
  }

  KITH_INLINE Real cutoff_between(const StepPoint<Real>& home, const StepPoint<Real>& near) const {
    if (type_cutoffs != nullptr)
      return type_cutoffs[static_cast<Index>(home.range) * types + static_cast<Index>(near.range)];
    return radii.cutoff(home.range, near.range);
  }
};

}  // namespace kith::detail
