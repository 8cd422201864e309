// Wraps points into their cells, and surveys what that took.
#pragma once

#include <functional>
#include <limits>

#include "image_steps.hpp"
#include "kith/buffer/execution/wide_access.hpp"

namespace kith::detail {

template <Precision Real>
struct WrapSurvey {
  static constexpr Index none = ~Index{0};
  Box<Real> wrapped = Box<Real>::empty();
  /// The largest sum of the sizes of the terms of shift · cell, along each axis.
  Vec3<Real> wrap_terms{};
  /// The largest size of a wrapped coordinate that its own lattice can move.
  Vec3<Real> magnitude{};
  Index first_too_far = none;  // or not finite
  Offset ghosts = 0;
  /// No point that wrapping moved is further than this from a face.
  double wrap_depth = 0;

  KITH_INLINE WrapSurvey operator+(const WrapSurvey& other) const {
    WrapSurvey sum{merge(wrapped, other.wrapped),
                   {},
                   {},
                   std::min(first_too_far, other.first_too_far),
                   ghosts + other.ghosts,
                   std::max(wrap_depth, other.wrap_depth)};
    for (int axis = 0; axis < 3; ++axis) {
      sum.wrap_terms[axis] = std::max(wrap_terms[axis], other.wrap_terms[axis]);
      sum.magnitude[axis] = std::max(magnitude[axis], other.magnitude[axis]);
    }
    return sum;
  }
};

/// Wraps one point, and counts its ghosts if `ghosts_of_point` is not null.
template <Precision Real>
struct WrapPoint {
  PeriodicSet<Real> set;
  double reach;
  StoredImage<Real>* wrapped;
  Index* ghosts_of_point;

  KITH_INLINE void operator()(Index id, const Vec3<Real>& position,
                              WrapSurvey<Real>& survey) const {
    const Lattice<Real>& lattice = set.lattices.of(id);
    const Vec3<double> fractions = lattice.fractions_in_cell(position);
    Image<Real> image{position, id};
    Index ghosts = 0;
    if (!lattice.is_inside_by(fractions, reach) && !wrap(lattice, fractions, image, ghosts, survey))
      survey.first_too_far = std::min(survey.first_too_far, id);
    survey.wrapped = merge(survey.wrapped, {image.position, image.position});
    for (int axis = 0; axis < 3; ++axis)
      survey.magnitude[axis] = std::max(survey.magnitude[axis],
                                        std::abs(image.position[axis]) * lattice.moves_along[axis]);
    survey.ghosts += ghosts;
    store_wide(wrapped + id, {image});
    if (ghosts_of_point != nullptr) ghosts_of_point[id] = ghosts;
  }

  /// Returns false for a point that is too far away, or not finite.
  KITH_INLINE bool wrap(const Lattice<Real>& lattice, const Vec3<double>& fractions,
                        Image<Real>& image, Index& ghosts, WrapSurvey<Real>& survey) const {
    const auto too_far = [](const Vec3<double>& v) {
      return !(__builtin_fabs(v[0]) + __builtin_fabs(v[1]) + __builtin_fabs(v[2]) <=
               largest_shift<Real>);
    };
    if (too_far(fractions)) return false;
    const Steps steps = steps_for(lattice, fractions, reach);
    ghosts = static_cast<Index>(std::min(steps.ghosts(), double{most_points}));
    if (is_zero(steps.wrap)) return true;
    const Vec3<double> shift = lattice.shift_for(steps.wrap);
    for (int axis = 0; axis < 3; ++axis) {
      double terms = 0;
      for (int k = 0; k < 3; ++k) terms += __builtin_fabs(shift[k] * lattice.vectors[k][axis]);
      survey.wrap_terms[axis] = std::max(survey.wrap_terms[axis], static_cast<Real>(terms));
    }
    // It lies this near to each face that it was wrapped through.
    double depth = std::numeric_limits<double>::max();
    for (int m = 0; m < 3; ++m) {
      const double inside = fractions[m] + steps.wrap[m];
      if (steps.wrap[m] != 0)
        depth = std::min(depth, std::min(inside, 1 - inside) * lattice.heights[m]);
    }
    survey.wrap_depth = std::max(survey.wrap_depth, depth);
    image = shifted_image<Real>(lattice.moved_by(image.position, shift), image.id());
    return !too_far(shift);
  }
};

/// Wraps a tile of points, and leaves its survey in `of_tile`.
template <Precision Real>
struct WrapTile {
  WrapPoint<Real> wrap;
  PointTiles tiles;
  WrapSurvey<Real>* of_tile;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index tile) const {
    WrapSurvey<Real> survey;
    tiles.for_each_in<Team>(
        tile, [&](Index id) KITH_INLINE_LAMBDA { return wrap.set.points[id]; },
        [&](Index id, const Vec3<Real>& position)
            KITH_INLINE_LAMBDA { wrap(id, position, survey); });
    survey = team_reduce<Team>(survey, WrapSurvey<Real>{}, std::plus<WrapSurvey<Real>>{});
    if (Team::rank() == 0) of_tile[tile] = survey;
  }
};

template <Precision Real>
struct CombineSurveys {
  const WrapSurvey<Real>* of_tile;
  Index tiles;
  WrapSurvey<Real>* result;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index) const {
    WrapSurvey<Real> survey;
    KITH_NO_UNROLL
    for (Index tile = Team::rank(); tile < tiles; tile += Team::size)
      survey = survey + of_tile[tile];
    survey = team_reduce<Team>(survey, WrapSurvey<Real>{}, std::plus<WrapSurvey<Real>>{});
    if (Team::rank() == 0) *result = survey;
  }
};

/// Stores a lattice with its corner at the origin or half a cell before it, whichever leaves more
/// of a sample of the points where they are. There is at least one point.
template <Precision Real>
struct ChooseCorner {
  Lattice<Real> lattice;
  PointsView<Real> points;
  Lattice<Real>* target;
  Vec3<double>* report;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index) const {
    constexpr Index samples = 256;
    constexpr Index vote_bits = 10;
    Index votes = 0;  // for each axis: 0 to stay at the origin, 2 to move, 1 for neither
    for (Index sample = Team::rank(); sample < samples; sample += Team::size) {
      const Index scattered = sample * 0x9E3779B9U;
      const Vec3<double> parts =
          lattice.fractions(points[static_cast<Index>(scattered * Offset{points.size()} >> 32)]);
      for (int m = 0; m < 3; ++m) {
        const Index before = parts[m] < 0 && parts[m] >= -0.5 ? 1 : 0;
        const Index beyond = parts[m] >= 0.5 && parts[m] < 1 ? 1 : 0;
        votes += (1 + before - beyond) << (m * vote_bits);
      }
    }
    votes = team_reduce<Team>(votes, Index{0}, std::plus<Index>{});
    if (Team::rank() != 0) return;
    Vec3<double> chosen{};
    for (int m = 0; m < 3; ++m)
      chosen[m] = (votes >> (m * vote_bits)) % (1U << vote_bits) > samples ? -0.5 : 0;
    *target = lattice;
    *report = target->corner = chosen;
  }
};

}  // namespace kith::detail
