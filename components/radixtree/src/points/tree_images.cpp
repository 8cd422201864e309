#include "points/tree_images.hpp"

namespace kith::detail {
namespace {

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

template <Precision Real>
std::size_t plane_of(const PointTreeState<Real>& state) {
  return std::size_t{state.data.points.size()} + slot_padding;
}

/// Gives each slot its point, and the image at `shift_for(slot, position)`.
template <Precision Real, std::invocable<Index, Vec3<Real>> ShiftFor>
void place(Context& context, const PointsView<Real>& points, const Lattice<Real>& lattice,
           const ShiftFor& shift_for, PointTreeState<Real>& state) {
  constexpr Index ahead = 24;
  const std::size_t plane = plane_of(state);
  state.shifts = Buffer<Real>(context, 3 * plane);
  // Loading a slot twice stores the same bytes twice.
  const auto fill = [=, slots = state.data.points, order = state.order->hierarchy.order.data(),
                     out = state.shifts.data()](std::size_t item) {
    const auto slot = static_cast<Index>(item);
    points.prefetch(order[std::min(slot + ahead, points.size() - 1)]);
    const Index id = order[slot];
    const Vec3<Real> position = points[id];
    const Vec3<Real> shift = converted<Real>(shift_for(slot, position));
    slots.store(slot, position, id);
    for (int k = 0; k < 3; ++k) out[k * plane + slot] = shift[k];
    return survey_of(lattice, id, position, shift);
  };
  const ImageSurvey survey = transform_reduce(context, points.size(), ImageSurvey{}, fill,
                                              AnyOrder{std::plus<ImageSurvey>{}});
  if (survey.first_too_far != no_point) {
    bounds_of(context, points);  // throws if a point is not finite
    throw std::invalid_argument(describe("kith: points[", survey.first_too_far, "] is more than ",
                                         largest_shift<Real>, " cells from the periodic cell"));
  }
  if (survey.any_shifted == 0) state.shifts = {};
  describe_images(context, lattice, survey, state);
}

}  // namespace

template <Precision Real>
Spread<Real> spread_of(Context& context, const PointsView<Real>& points,
                       const Lattice<Real>& lattice) {
  const auto of_point = [=](std::size_t item) {
    const Vec3<Real> position = points[static_cast<Index>(item)];
    return Spread<Real>{position, survey_of<Real>(lattice, 0, position, {}), position};
  };
  const Spread<Real> spread = transform_reduce(context, points.size(), Spread<Real>{}, of_point,
                                               AnyOrder{std::plus<Spread<Real>>{}});
  if (spread.in_cell.first_too_far != no_point) bounds_of(context, points);  // names the point
  return spread;
}

template <Precision Real>
void describe_images(Context& context, const Lattice<Real>& lattice, const ImageSurvey& survey,
                     PointTreeState<Real>& state) {
  state.lattice = upload(context, View(&lattice, 1));
  state.data.images = {state.lattice.data(),
                       state.shifts.data(),
                       plane_of(state),
                       {converted<Real>(survey.low), converted<Real>(survey.high)},
                       static_cast<Real>(survey.magnitude),
                       static_cast<Real>(checked_slack_per_shell(lattice, survey.magnitude))};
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
      [=](Index, const Vec3<Real>& position)
          KITH_INLINE_LAMBDA { return wrapping_shift(lattice, wrapping, position); },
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
  template Spread<Real> spread_of(Context&, const PointsView<Real>&, const Lattice<Real>&);      \
  template void describe_images(Context&, const Lattice<Real>&, const ImageSurvey&,              \
                                PointTreeState<Real>&);                                          \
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
