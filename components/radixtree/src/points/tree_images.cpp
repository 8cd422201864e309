#include "points/tree_images.hpp"

namespace kith::detail {
namespace {

struct ImageSurvey {
  Box<double> occupied = Box<double>::empty();
  double magnitude = 0;
  Index first_too_far = no_point;
  Index any_shifted = 0;

  KITH_INLINE ImageSurvey operator+(const ImageSurvey& other) const {
    return {merge(occupied, other.occupied), std::max(magnitude, other.magnitude),
            std::min(first_too_far, other.first_too_far), any_shifted | other.any_shifted};
  }
};

/// Surveys the points' images at `shift_of(id)`.
template <Precision Real, std::invocable<Index> ShiftOf>
ImageSurvey survey_images(Context& context, const PointsView<Real>& points,
                          const Lattice<Real>* lattice, const ShiftOf& shift_of) {
  const ImageSurvey survey = transform_reduce(
      context, points.size(), ImageSurvey{},
      [=](std::size_t item) {
        const auto id = static_cast<Index>(item);
        const Vec3<double> shift = shift_of(id);
        if (!is_finite(shift)) return ImageSurvey{.first_too_far = id};
        const Vec3<double> fractions = lattice->fractions(lattice->moved_by(points[id], shift));
        return ImageSurvey{{fractions, fractions},
                           magnitude_of(*lattice, points[id], shift),
                           no_point,
                           is_zero(shift) ? 0U : 1U};
      },
      AnyOrder{std::plus<ImageSurvey>{}});
  if (survey.first_too_far != no_point)
    throw std::invalid_argument(describe("kith: points[", survey.first_too_far, "] is more than ",
                                         largest_shift<Real>, " cells from the periodic cell"));
  return survey;
}

template <Precision Real>
double slack_per_shell(const Lattice<Real>& lattice) {
  double magnitude = 0;
  for (const Shift& step : lattice.reduced)
    magnitude += magnitude_of(lattice, {}, {1.0 * step[0], 1.0 * step[1], 1.0 * step[2]});
  return slack_per_magnitude<Real> * magnitude;
}

}  // namespace

template <Precision Real>
Buffer<Vec3<Real>> first_images(Context& context, const PointsView<Real>& points,
                                const Lattice<Real>& lattice) {
  constexpr double widest_left_alone = 1.25;  // cells: searches are fastest if no point is moved
  const auto resident = upload(context, View(&lattice, 1));
  const Box<double> spread = survey_images(context, points, resident.data(), [](Index) {
                               return Vec3<double>{};
                             }).occupied;
  Vec3<bool> wraps{};
  for (int m = 0; m < 3; ++m) wraps[m] = spread.high[m] - spread.low[m] > widest_left_alone;
  const auto shift_of = [=, own = resident.data()](Index id) {
    Vec3<double> anchor = own->fractions(points[id]);
    for (int m = 0; m < 3; ++m) anchor[m] = wraps[m] ? 0.5 : anchor[m];
    return shift_towards(*own, points[id], anchor);
  };
  if (wraps != Vec3<bool>{})
    survey_images(context, points, resident.data(), shift_of);  // may throw
  Buffer<Vec3<Real>> images(context, points.size());
  for_each(context, points.size(), [=, own = resident.data(), out = images.data()](Index id) {
    out[id] = converted<Real>(own->moved_by(points[id], shift_of(id)));
  });
  return images;
}

template <Precision Real>
Buffer<Vec3<Real>> images_in(Context& context, const PointTreeData<Real>& tree) {
  Buffer<Vec3<Real>> images(context, tree.points.size());
  for_each(context, tree.points.size(), [tree, out = images.data()](Index slot) {
    out[tree.points[slot].id] = image_at(tree, slot);
  });
  return images;
}

template <Precision Real>
void choose_images(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                   const Vec3<Real>* anchors, PointTreeState<Real>& state) {
  state.lattice = upload(context, View(&lattice, 1));
  const auto shift_of = [=, own = state.lattice.data()](Index id) {
    return shift_towards(*own, points[id], own->fractions(anchors[id]));
  };
  const ImageSurvey survey = survey_images(context, points, state.lattice.data(), shift_of);
  const double per_shell = slack_per_shell(lattice);
  const double slack = slack_per_magnitude<Real> * survey.magnitude;
  for (const double per_height : lattice.per_height) {
    // Otherwise the slack would grow as fast as the steps, and a search would never end.
    if (per_shell * per_height > 0.125 || slack * per_height > 1)
      throw std::invalid_argument(
          describe("kith: the points reach too many of the cell's vectors away to tell images "
                   "apart: positions "
                   "are rounded by ",
                   slack + per_shell, "; wrap the points, give a less skewed cell, or use double"));
  }

  const std::size_t plane = std::size_t{points.size()} + slot_padding;
  if (survey.any_shifted != 0) {
    state.shifts = Buffer<Real>(context, 3 * plane);
    for_each(
        context, points.size(),
        [=, order = state.order->hierarchy.order.data(), out = state.shifts.data()](Index slot) {
          const Vec3<double> shift = shift_of(order[slot]);
          for (int k = 0; k < 3; ++k) out[k * plane + slot] = static_cast<Real>(shift[k]);
        });
  }
  state.data.images = {
      state.lattice.data(),
      state.shifts.data(),
      plane,
      {converted<Real>(survey.occupied.low), converted<Real>(survey.occupied.high)},
      static_cast<Real>(survey.magnitude),
      static_cast<Real>(per_shell)};
}

#define KITH_COMPILE_IMAGES(Real)                                                      \
  template Buffer<Vec3<Real>> first_images(Context&, const PointsView<Real>&,          \
                                           const Lattice<Real>&);                      \
  template Buffer<Vec3<Real>> images_in(Context&, const PointTreeData<Real>&);         \
  template void choose_images(Context&, const PointsView<Real>&, const Lattice<Real>&, \
                              const Vec3<Real>*, PointTreeState<Real>&)
KITH_COMPILE_IMAGES(float);
KITH_COMPILE_IMAGES(double);

}  // namespace kith::detail
