#include "kith/pairs/detail/images.hpp"

#include <limits>

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/execution/wide_access.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/geometry/rounding.hpp"
#include "lattice_extent.hpp"

namespace kith::detail {

/// Differences of shifts up to this convert exactly to Real and to a Shift.
template <Precision Real>
constexpr double largest_shift = sizeof(Real) == 4 ? 0x1p22 : 0x1p29;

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
KITH_INLINE Vec3<double> moved_by(const Lattice<Real>& lattice, const Vec3<Real>& position,
                                  const Vec3<double>& shift) {
  Vec3<double> moved{};
  for (int axis = 0; axis < 3; ++axis)
    moved[axis] = position[axis] +
                  (shift[0] * lattice.vectors[0][axis] + shift[1] * lattice.vectors[1][axis] +
                   shift[2] * lattice.vectors[2][axis]);
  return moved;
}

template <Precision Real>
KITH_INLINE Image<Real> shifted_image(const Vec3<double>& position, Index id) {
  return {{static_cast<Real>(position[0]), static_cast<Real>(position[1]),
           static_cast<Real>(position[2])},
          id | Image<Real>::shifted};
}

template <Precision Real>
struct WrapSurvey {
  static constexpr Index none = ~Index{0};
  Box<Real> wrapped = Box<Real>::empty();
  /// The largest sum of the sizes of the terms of shift · cell, along each axis.
  Vec3<Real> wrap_terms{};
  Index first_too_far = none;  // or not finite
  Offset ghosts = 0;

  KITH_INLINE WrapSurvey operator+(const WrapSurvey& other) const {
    WrapSurvey sum{merge(wrapped, other.wrapped),
                   {},
                   std::min(first_too_far, other.first_too_far),
                   ghosts + other.ghosts};
    for (int axis = 0; axis < 3; ++axis)
      sum.wrap_terms[axis] = std::max(wrap_terms[axis], other.wrap_terms[axis]);
    return sum;
  }
};

/// Wraps one point, and counts its ghosts if `ghosts_of_point` is not null.
template <Precision Real>
struct WrapPoint {
  PeriodicSet<Real> set;
  double reach;
  Image<Real>* wrapped;
  Index* ghosts_of_point;

  KITH_INLINE WrapSurvey<Real> operator()(std::size_t item) const {
    const auto id = static_cast<Index>(item);
    const Vec3<Real> position = set.points[id];
    const Lattice<Real>& lattice = set.lattices.of(id);
    const Vec3<double> fractions = lattice.fractions_in_cell(position);
    int clear_of_faces = 0;
    for (int m = 0; m < 3; ++m) {
      const double margin = reach * lattice.per_height[m];
      clear_of_faces += (fractions[m] >= margin ? 1 : 0) & (fractions[m] < 1 - margin ? 1 : 0);
    }
    WrapSurvey<Real> survey;
    Image<Real> image{position, id};
    if (clear_of_faces < 3 && !wrap(lattice, fractions, image, survey))
      return {.first_too_far = id};
    survey.wrapped = {image.position, image.position};
    store_wide(wrapped + id, image);
    if (ghosts_of_point != nullptr) ghosts_of_point[id] = static_cast<Index>(survey.ghosts);
    return survey;
  }

  KITH_INLINE bool wrap(const Lattice<Real>& lattice, const Vec3<double>& fractions,
                        Image<Real>& image, WrapSurvey<Real>& survey) const {
    const auto too_far = [](const Vec3<double>& v) {
      return !(__builtin_fabs(v[0]) + __builtin_fabs(v[1]) + __builtin_fabs(v[2]) <=
               largest_shift<Real>);
    };
    if (too_far(fractions)) return false;
    const Steps steps = steps_for(lattice, fractions, reach);
    survey.ghosts = static_cast<Index>(std::min(steps.ghosts(), double{most_points}));
    if (is_zero(steps.wrap)) return true;
    const Vec3<double> shift = lattice.shift_for(steps.wrap);
    for (int axis = 0; axis < 3; ++axis)
      for (int k = 0; k < 3; ++k)
        survey.wrap_terms[axis] +=
            static_cast<Real>(__builtin_fabs(shift[k] * lattice.vectors[k][axis]));
    image = shifted_image<Real>(moved_by(lattice, image.position, shift), image.id());
    return !too_far(shift);
  }
};

template <Precision Real>
WrapSurvey<Real> wrap_set(Context& context, const WrapPoint<Real>& wrap, std::string_view name) {
  const auto survey = transform_reduce(context, wrap.set.points.size(), WrapSurvey<Real>{}, wrap,
                                       AnyOrder{std::plus<WrapSurvey<Real>>{}});
  if (survey.first_too_far == WrapSurvey<Real>::none) return survey;
  bounds_of(context, wrap.set.points, name);  // throws if a point is not finite
  throw std::invalid_argument(describe("kith: ", name, "[", survey.first_too_far, "] is more than ",
                                       largest_shift<Real>, " cells from the periodic cell"));
}

/// Bounds the difference between a separation of images and the formula's. Along an axis, each of
/// the two rounds an image's position, the difference of the given positions, and every term of
/// shift · cell; none of these is larger than an image's coordinate plus the sizes of those terms.
template <Precision Real>
double image_error(const WrapSurvey<Real>& survey, const LatticeExtent& extent) {
  constexpr double half_ulp = std::numeric_limits<Real>::epsilon() / 2;
  constexpr double roundings = sizeof(Real) == 4 ? 1 : 4;  // images are made in double
  Vec3<double> errors{};
  for (int axis = 0; axis < 3; ++axis) {
    if (extent.terms[axis] == 0) continue;  // images keep this coordinate exactly
    const double image = std::max({-survey.wrapped.low[axis], survey.wrapped.high[axis], Real{0}}) +
                         extent.ghost_terms[axis];
    const double terms = survey.wrap_terms[axis] + extent.ghost_terms[axis];
    const double given = image - extent.ghost_terms[axis] + survey.wrap_terms[axis];
    errors[axis] = 2.02 * half_ulp * (given + roundings * (image + extent.terms[axis] * terms));
  }
  return std::hypot(errors[0], errors[1], errors[2]);
}

template <Precision Real>
ImagePlan<Real>::ImagePlan(Context& context, const PeriodicSet<Real>& points,
                           const std::optional<PeriodicSet<Real>>& queries,
                           const std::vector<Lattice<Real>>& lattices, double reach)
    : points_(points), ghosts_of_point_(context, points.points.size()) {
  images_.of_points.wrapped = Buffer<Image<Real>>(context, points.points.size());
  WrapSurvey<Real> of_queries;
  if (queries) {
    images_.of_queries.wrapped = Buffer<Image<Real>>(context, queries->points.size());
    of_queries = wrap_set<Real>(context, {*queries, 0, images_.of_queries.wrapped.data(), nullptr},
                                "queries");
  }

  // The reach must cover an error that is known only afterwards. This guess nearly always does.
  for (double allowed = reach / 1024;;) {
    const double padded_reach = reach + 2 * allowed;
    const auto of_points = wrap_set<Real>(
        context, {points, padded_reach, images_.of_points.wrapped.data(), ghosts_of_point_.data()},
        "points");
    LatticeExtent extent;
    for (const Lattice<Real>& lattice : lattices) extent.include(lattice, padded_reach);
    const WrapSurvey<Real> both = of_points + of_queries;
    const double error = image_error(both, extent);
    if (error > allowed && error * extent.per_height <= 0.25) {
      allowed = 2 * error;
      continue;
    }
    ghosts_ = static_cast<double>(of_points.ghosts);
    if (error * extent.per_height > 0.25 && ghosts_ < most_points)
      throw std::invalid_argument(
          describe("kith: the points, or the cutoff, reach so many cells away that rounding (",
                   error, ") hides which image is which; wrap the points, or use double"));
    Box<Real> bounds = of_points.wrapped;
    Vec3<double> sides{};
    for (int axis = 0; axis < 3; ++axis) {
      sides[axis] = double{both.wrapped.high[axis]} - both.wrapped.low[axis];
      if (extent.terms[axis] == 0) continue;
      bounds.low[axis] = std::min(bounds.low[axis], static_cast<Real>(extent.padded.low[axis]));
      bounds.high[axis] = std::max(bounds.high[axis], static_cast<Real>(extent.padded.high[axis]));
    }
    diameter_ = std::hypot(sides[0], sides[1], sides[2]);
    images_.space = {bounds, padded_reach, error, padded_reach * extent.per_height >= 1};
    return;
  }
}

template <Precision Real>
struct WriteGhosts {
  PeriodicSet<Real> set;
  double reach;
  Image<Real>* ghosts;

  KITH_INLINE void operator()(std::size_t item, Index first, Index size) const {
    if (size == 0) return;
    const auto id = static_cast<Index>(item);
    const Vec3<Real> position = set.points[id];
    const Lattice<Real>& lattice = set.lattices.of(id);
    const Steps steps = steps_for(lattice, lattice.fractions_in_cell(position), reach);
    const Vec3<double> wrapped = moved_by(lattice, position, lattice.shift_for(steps.wrap));
    const auto edges = lattice.edges;
    const auto along = [&](const Vec3<double>& from, int m, int count) KITH_INLINE_LAMBDA {
      return Vec3<double>{from[0] + count * edges[m][0], from[1] + count * edges[m][1],
                          from[2] + count * edges[m][2]};
    };
    const auto end = [&](const Vec3<double>& ends, int m) { return static_cast<int>(ends[m]); };
    Image<Real>* ghost = ghosts + first;
    for (int a = end(steps.low, 0); a <= end(steps.high, 0); ++a) {
      for (int b = end(steps.low, 1); b <= end(steps.high, 1); ++b) {
        const Vec3<double> column = along(along(wrapped, 0, a), 1, b);
        KITH_NO_UNROLL
        for (int c = end(steps.low, 2); c <= end(steps.high, 2); ++c)
          if ((a | b | c) != 0) store_wide(ghost++, shifted_image<Real>(along(column, 2, c), id));
      }
    }
  }
};

template <Precision Real>
PeriodicImages<Real> ImagePlan<Real>::make_ghosts(Context& context) && {
  constexpr double bytes_per_image = 16 * sizeof(Real);  // the least that a search then needs
  const Index count = points_.points.size();
  const double bytes = ghosts_ * bytes_per_image;
  const auto fits = [&](bool refresh) {
    return bytes <= static_cast<double>(context.pool()->room(refresh));
  };
  if (ghosts_ + count > most_points || !(fits(false) || fits(true)))
    throw OutOfMemory(
        describe("kith: the cutoff needs at least ", ghosts_ + count, " periodic images and ",
                 bytes, " bytes, but a search holds at most ", most_points, " images and device '",
                 context.device().name(), "' has ", context.pool()->room(true), " bytes available"),
        static_cast<std::size_t>(std::min(bytes, 0x1p63)));

  images_.of_points.ghosts = Buffer<Image<Real>>(context, static_cast<std::size_t>(ghosts_));
  Scan<Index>(context, count)
      .run(
          context, [ghosts = ghosts_of_point_.data()](std::size_t id) { return ghosts[id]; },
          WriteGhosts<Real>{points_, images_.space.reach, images_.of_points.ghosts.data()});
  return std::move(images_);
}

template class ImagePlan<float>;
template class ImagePlan<double>;

}  // namespace kith::detail
