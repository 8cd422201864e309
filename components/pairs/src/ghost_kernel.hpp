#pragma once

#include "image_steps.hpp"
#include "kith/buffer/execution/wide_access.hpp"

namespace kith::detail {

/// Writes the ghosts of a tile of points, for each point whose ghosts all lie within `capacity`.
template <Precision Real>
struct WriteGhosts {
  PeriodicSet<Real> set;
  double reach;
  const Offset* first_ghost;  // of each point, then the number of them
  StoredImage<Real>* ghosts;
  Offset capacity;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index tile) const {
    struct Point {
      Offset first, last;
      Vec3<Real> position;
    };
    PointTiles{set.points.size()}.for_each_in<Team>(
        tile,
        [this](Index id) KITH_INLINE_LAMBDA {
          return Point{first_ghost[id], first_ghost[id + 1], set.points[id]};
        },
        [this](Index id, const Point& point) KITH_INLINE_LAMBDA {
          if (point.first != point.last && point.last <= capacity)
            write(id, point.position, point.first, point.last);
        });
  }

  KITH_INLINE void write(Index id, const Vec3<Real>& position, Offset first, Offset last) const {
    const Lattice<Real>& lattice = set.lattices.of(id);
    const Steps steps = steps_for(lattice, lattice.fractions_in_cell(position), reach);
    const Vec3<double> wrapped = lattice.moved_by(position, lattice.shift_for(steps.wrap));
    const auto edges = lattice.edges;
    const auto whole = [](const Vec3<double>& v) {
      return Shift{static_cast<int>(v[0]), static_cast<int>(v[1]), static_cast<int>(v[2])};
    };
    const Shift low = whole(steps.low);
    const Shift high = whole(steps.high);
    // An odometer that starts and ends at the wrapped point, with no branch for a CPU to
    // mispredict.
    Shift step{};
    const auto turn = [&](int m, bool turns) KITH_INLINE_LAMBDA {
      const int next = step[m] == high[m] ? low[m] : step[m] + 1;
      step[m] = turns ? next : step[m];
      return turns && next == 0;
    };
    KITH_NO_UNROLL
    for (Offset ghost = first; ghost < last; ++ghost) {
      turn(0, turn(1, turn(2, true)));
      Vec3<double> place{};
      for (int axis = 0; axis < 3; ++axis)
        place[axis] = wrapped[axis] + (step[0] * edges[0][axis] + step[1] * edges[1][axis] +
                                       step[2] * edges[2][axis]);
      store_wide(ghosts + ghost, {shifted_image<Real>(place, id)});
    }
  }
};

}  // namespace kith::detail
