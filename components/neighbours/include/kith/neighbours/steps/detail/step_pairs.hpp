// The entries of a Verlet list at one step, as kernels read them.
#pragma once

#include "kith/buffer/execution/wide_access.hpp"
#include "kith/geometry/rounding.hpp"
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
using FrameView = CellOfEachPoint<Frame<Real>>;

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
    Pair<Real> pair{i, j, {}, vector_between(home.position, near.position), 0};
    pair.squared_distance = squared_length(pair.separation);
    if (pair.squared_distance > unshifted_within) [[unlikely]] {
      const Lattice<Real>& lattice = frames.of(i).lattice;
      pair.shift = built_shifts == nullptr ? nearest_shift(lattice, pair.separation)
                                           : stored_shift(entry, i);
      pair.separation = shifted(lattice, pair.separation, pair.shift);
      pair.squared_distance = squared_length(pair.separation);
    }
    const Real cutoff = type_cutoffs != nullptr ? cutoff_of_types(home.range, near.range)
                                                : radii.cutoff(home.range, near.range);
    return {pair, pair.squared_distance <= cutoff * cutoff};
  }

  // Its parts, which the host runs on many entries at once.

  static KITH_INLINE Shift nearest_shift(const Lattice<Real>& lattice, const Vec3<Real>& apart) {
    const Vec3<double> parts = lattice.fractions(apart);
    const Vec3<double> shift = lattice.shift_for(
        {nearest_whole(-parts[0]), nearest_whole(-parts[1]), nearest_whole(-parts[2])});
    return {static_cast<std::int32_t>(shift[0]), static_cast<std::int32_t>(shift[1]),
            static_cast<std::int32_t>(shift[2])};
  }

  KITH_INLINE Shift stored_shift(Offset entry, Index i) const {
    const auto part = [&](int k) KITH_INLINE_LAMBDA {
      return static_cast<std::int32_t>(std::int64_t{built_shifts[entry][k]} + wraps[i][k] -
                                       wraps[indices[entry]][k]);
    };
    return {part(0), part(1), part(2)};
  }

  static KITH_INLINE Vec3<Real> shifted(const Lattice<Real>& lattice, const Vec3<Real>& apart,
                                        const Shift& shift) {
    return {apart[0] + lattice.offset(shift, 0), apart[1] + lattice.offset(shift, 1),
            apart[2] + lattice.offset(shift, 2)};
  }

  KITH_INLINE Real cutoff_of_types(Real own, Real other) const {
    return type_cutoffs[static_cast<Index>(own) * types + static_cast<Index>(other)];
  }
};

}  // namespace kith::detail
