// Which images of a point a search needs, and where they lie.
#pragma once

#include <algorithm>

#include "kith/buffer/execution/team.hpp"
#include "kith/geometry/rounding.hpp"
#include "kith/pairs/detail/images.hpp"

namespace kith::detail {

/// The images of a point that a search needs, as steps along the reduced vectors.
struct Steps {
  Vec3<double> wrap{};  // into the cell
  Vec3<double> low{};   // from there to the ghosts, inclusive
  Vec3<double> high{};

  KITH_INLINE double ghosts() const {
    return (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1) - 1;
  }
};

/// `fractions` are at most `largest_shift` in size.
template <Precision Real>
KITH_INLINE Steps steps_for(const Lattice<Real>& lattice, const Vec3<double>& fractions,
                            double reach) {
  Steps steps;
  for (int m = 0; m < 3; ++m) {
    const double margin = std::min(reach * lattice.per_height[m], double{most_points});
    steps.wrap[m] = -floor_of(fractions[m]);
    const double inside = fractions[m] + steps.wrap[m];
    steps.low[m] = ceiling_of(-margin - inside);
    steps.high[m] = std::max(0.0, ceiling_of(1 + margin - inside) - 1);
  }
  return steps;
}

template <Precision Real>
KITH_INLINE Image<Real> shifted_image(const Vec3<double>& position, Index id) {
  return {{static_cast<Real>(position[0]), static_cast<Real>(position[1]),
           static_cast<Real>(position[2])},
          id | Image<Real>::shifted};
}

/// About one tile for each team that a GPU holds at once, since starting one takes microseconds.
struct PointTiles {
  static constexpr Index unit = 256;
  static constexpr Index most = 396;
  Index points;

  constexpr Index per_tile() const { return unit * (points / (unit * most) + 1); }
  constexpr Index size() const {
    return static_cast<Index>(divide_rounding_up(points, per_tile()));
  }

  /// Calls `body(id, load(id))`, with the next load under way meanwhile.
  template <TeamType Team, std::invocable<Index> Load, class Body>
  KITH_INLINE void for_each_in(Index tile, const Load& load, const Body& body) const {
    const Index last = std::min(points, (tile + 1) * per_tile());
    Index id = tile * per_tile() + Team::rank();
    auto next = load(std::min(id, last - 1));
    KITH_NO_UNROLL
    for (; id < last; id += Team::size) {
      const auto loaded = next;
      next = load(std::min(id + Team::size, last - 1));
      body(id, loaded);
    }
  }
};

}  // namespace kith::detail
