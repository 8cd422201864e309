#include "points/tree_images.hpp"

namespace kith::detail {
namespace {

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

template <Precision Real>
KITH_INLINE ImageSurvey survey_of(const Lattice<Real>& lattice, Index id,
                                  const Vec3<Real>& position, const Vec3<Real>& shift) {
  if (!is_finite(position) || !is_finite(shift)) return {.first_too_far = id};
  if (is_zero(shift)) {
    const Vec3<double> fractions = lattice.fractions(position);
    Real magnitude = 0;
    for (int axis = 0; axis < 3; ++axis)
      magnitude = std::max(magnitude, std::abs(position[axis]) * lattice.moves_along[axis]);
    return {fractions, magnitude, fractions};
  }
  const Vec3<double> steps = converted<double>(shift);
  const Vec3<double> fractions = lattice.fractions(lattice.moved_by(position, steps));
  return {fractions, magnitude_of(lattice, position, steps), fractions, no_point, 1};
}

template <Loader SurveyOf>
ImageSurvey survey_all(Context& context, Index count, const SurveyOf& one) {
  return transform_reduce(context, count, ImageSurvey{}, one, AnyOrder{std::plus<ImageSurvey>{}});
}

template <Precision Real>
KITH_INLINE Vec3<double> wrapping_shift(const Lattice<Real>& lattice, Wrapping wrapping,
                                        const Vec3<Real>& position) {
  Vec3<double> anchor = lattice.fractions(position);
  for (int m = 0; m < 3; ++m) anchor[m] = wrapping[m] ? 0.5 : anchor[m];
  return shift_towards(lattice, position, anchor);
}

/// The most slack that one step along each reduced vector adds. Throws if it would grow about as
/// fast as the steps, since a search would then never end.
template <Precision Real>
double checked_slack_per_shell(const Lattice<Real>& lattice, double magnitude) {
  double per_shell = 0;
  for (const Shift& step : lattice.reduced)
    per_shell += slack_per_magnitude<Real> *
                 magnitude_of(lattice, {}, {1.0 * step[0], 1.0 * step[1], 1.0 * step[2]});
  const double slack = slack_per_magnitude<Real> * magnitude;
  const double per_height = std::ranges::max(lattice.per_height);
  if (per_shell * per_height > 0.125 || slack * per_height > 1)
    throw std::invalid_argument(
        describe("kith: the points reach too many of the cell's vectors away to tell images apart: "
                 "positions "
                 "are rounded by ",
                 slack + per_shell, "; wrap the points, give a less skewed cell, or use double"));
  return per_shell;
}

/// Gives each slot its point, and the image at `shift_for(slot, position)`.
template <Precision Real, std::invocable<Index, Vec3<Real>> ShiftFor>
void place(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
           const ShiftFor& shift_for, PointTreeState<Real>& state) {
  constexpr Index ahead = 24;
  const std::size_t plane = std::size_t{points.size()} + slot_padding;
  state.lattice = upload(context, View(&lattice, 1));
  state.shifts = Buffer<Real>(context, 3 * plane);
  const SlotPointsView<Real> slots = state.data.points;
  for_each(context, points.size(),
           [=, order = state.order->hierarchy.order.data(), out = state.shifts.data()](Index slot) {
             points.prefetch(order[std::min(slot + ahead, points.size() - 1)]);
             const Vec3<Real> position = points[order[slot]];
             slots.store(slot, position, order[slot]);
             const Vec3<double> shift = shift_for(slot, position);
             for (int k = 0; k < 3; ++k) out[k * plane + slot] = static_cast<Real>(shift[k]);
           });
  const TreeImages<Real> images{state.lattice.data(), state.shifts.data(), plane};
  const ImageSurvey survey = survey_all(context, points.size(), [=](std::size_t slot) {
    const SlotPoint<Real> point = slots[slot];
    return survey_of(*images.lattice, static_cast<Index>(point.id), point.position,
                     images.shift_of(static_cast<Index>(slot)));
  });
  if (survey.first_too_far != no_point) {
    bounds_of(context, points);  // throws if a point is not finite
    throw std::invalid_argument(describe("kith: points[", survey.first_too_far, "] is more than ",
                                         largest_shift<Real>, " cells from the periodic cell"));
  }
  if (survey.any_shifted == 0) state.shifts = {};
  state.data.images = {images.lattice,
                       state.shifts.data(),
                       plane,
                       {converted<Real>(survey.low), converted<Real>(survey.high)},
                       static_cast<Real>(survey.magnitude),
                       static_cast<Real>(checked_slack_per_shell(lattice, survey.magnitude))};
}

}  // namespace

template <Precision Real>
Wrapping wrapping_for(Context& context, const PointsView<Real>& points,
                      const Lattice<Real>& lattice) {
  constexpr double widest_left_alone = 1.25;  // cells: searches are fastest if no point is moved
  const ImageSurvey spread = survey_all(context, points.size(), [=](std::size_t id) {
    return survey_of<Real>(lattice, 0, points[static_cast<Index>(id)], {});
  });
  Wrapping wrapping{};
  for (int m = 0; m < 3; ++m) wrapping[m] = spread.high[m] - spread.low[m] > widest_left_alone;
  return wrapping;
}

template <Precision Real>
Buffer<Vec3<Real>> wrapped_points(Context& context, const PointsView<Real>& points,
                                  const Lattice<Real>& lattice, Wrapping wrapping) {
  Buffer<Vec3<Real>> images(context, points.size());
  for_each(context, points.size(), [=, out = images.data()](Index id) {
    const auto image = converted<Real>(
        lattice.moved_by(points[id], wrapping_shift(lattice, wrapping, points[id])));
    out[id] = is_finite(image) ? image : Vec3<Real>{};
  });
  return images;
}

template <Precision Real>
void place_wrapped(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                   Wrapping wrapping, PointTreeState<Real>& state) {
  place(
      context, points, lattice,
      [=, wraps = wrapping != Wrapping{}](Index, const Vec3<Real>& position) KITH_INLINE_LAMBDA {
        return wraps ? wrapping_shift(lattice, wrapping, position) : Vec3<double>{};
      },
      state);
}

template <Precision Real>
void place_near(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
                const PointTreeData<Real>& before, const Lattice<Real>& lattice_before,
                PointTreeState<Real>& state) {
  // Fractions follow a cell that changes size or shape, as long as its reduced basis stays.
  const Lattice<Real>& frame = lattice.reduced == lattice_before.reduced ? lattice_before : lattice;
  Vec3<double> middle{};
  for (int m = 0; m < 3; ++m)
    for (int axis = 0; axis < 3; ++axis)
      middle[axis] += (before.images.occupied.low[m] + before.images.occupied.high[m]) / 2 *
                      lattice_before.edges[m][axis];
  middle = frame.fractions(middle);
  // Images that have flowed through the cell all step back together.
  Vec3<double> laps{};
  if (before.images.shifts != nullptr)
    laps = {floor_of(middle[0]), floor_of(middle[1]), floor_of(middle[2])};
  const auto shift_for = [=, dual = frame.dual](Index slot,
                                                const Vec3<Real>& position) KITH_INLINE_LAMBDA {
    const Vec3<Real> image = image_at(before, slot);
    Vec3<double> anchor{};
    for (int m = 0; m < 3; ++m) {
      const double fraction = dual[m][0] * image[0] + dual[m][1] * image[1] + dual[m][2] * image[2];
      anchor[m] = std::min(std::max(fraction, middle[m] - 0.5), middle[m] + 0.5) - laps[m];
    }
    return shift_towards(lattice, position, anchor);
  };
  place(context, points, lattice, shift_for, state);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define KITH_COMPILE_IMAGES(Real)                                                                \
  template Wrapping wrapping_for(Context&, const PointsView<Real>&, const Lattice<Real>&);       \
  template Buffer<Vec3<Real>> wrapped_points(Context&, const PointsView<Real>&,                  \
                                             const Lattice<Real>&, Wrapping);                    \
  template void place_wrapped(Context&, const PointsView<Real>&, const Lattice<Real>&, Wrapping, \
                              PointTreeState<Real>&);                                            \
  template void place_near(Context&, const PointsView<Real>&, const Lattice<Real>&,              \
                           const PointTreeData<Real>&, const Lattice<Real>&,                     \
                           PointTreeState<Real>&)
// NOLINTEND(bugprone-macro-parentheses)
KITH_COMPILE_IMAGES(float);
KITH_COMPILE_IMAGES(double);

}  // namespace kith::detail
