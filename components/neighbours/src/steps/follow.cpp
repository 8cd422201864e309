// Decides whether a list covers a step.
//
// Let F deform the build's cell into the step's, and u be the displacements. A pair that was d0
// apart is now F d0 + uj - ui apart. One that the build left out had |d0| above its wide cutoff w,
// so it is still out of range if
//
//   cutoff - least_stretch * w + |uj - ui| + rounding <= 0.
#include <cmath>
#include <numbers>

#include "kith/buffer/algorithms/reduce.hpp"
#include "steps/motion.hpp"

namespace kith::detail {
namespace {

template <Precision Real>
constexpr double epsilon = std::numeric_limits<Real>::epsilon();

/// A bound on |uj - ui|. The second term serves points that drift together, and the third a sudden
/// move of them all, as when a cell is deformed about its middle.
template <Precision Real>
double spread_of(const Motion<Real>& motion) {
  const auto sum = [](const TwoLargest<Real>& squares) {
    return std::sqrt(double{squares.first}) + std::sqrt(double{squares.second});
  };
  const auto& [low, high] = motion.displacements;
  const auto side = [&, &box = motion.displacements](int axis) {
    return double{box.high[axis]} - box.low[axis];
  };
  double largest = 0;
  for (int axis = 0; axis < 3; ++axis) largest += std::max(-low[axis], high[axis]);
  return std::min({sum(motion.from_rest), sum(motion.from_drift),
                   std::hypot(side(0), side(1), side(2))}) +
         8 * epsilon<Real> * largest;
}

/// Bounds the errors of the distance formula at the build and now, and of the displacements.
///
/// The formula rounds the difference of the positions and each term of shift · cell. With T the
/// sum of those terms' sizes, its error is below 2 ε T, and T is at most `skew` times the length of
/// the difference and the separation together. Displacements are worked out in double, from terms
/// that are no larger. Squares below the least normal number lose all their digits.
template <Precision Real>
double rounding_of(const VerletState<Real>& state, const CellMeasures& cells, double magnitude) {
  const double growth = 1 + cells.strain;
  const double apart = 2 * (state.reach + std::numbers::sqrt3 * (state.magnitude + magnitude));
  const double share = 2 * epsilon<Real> + 8 * epsilon<double> * (1 + cells.skew * cells.strain);
  return growth * (share * cells.skew * apart + 16 * epsilon<Real> * state.reach +
                   8 * std::sqrt(double{std::numeric_limits<Real>::min()}));
}

/// Brings a table of cutoffs to the spare step, and returns its excess as Motion defines that.
template <Precision Real>
double take_type_cutoffs(std::span<const double> cutoffs, double stretch,
                         VerletState<Real>& state) {
  const auto rounded = [](double cutoff) { return static_cast<Real>(cutoff); };
  std::vector<Real>& table = state.spare.type_cutoffs;
  if (!std::ranges::equal(cutoffs, table, {}, rounded)) {
    table.resize(cutoffs.size());
    std::ranges::transform(cutoffs, table.begin(), rounded);
    transfer(table, state.spare.resident_type_cutoffs);
  }
  double excess = -HUGE_VAL;
  for (std::size_t i = 0; i < table.size(); ++i)
    excess = std::max(excess, table[i] - stretch * state.type_cutoffs[i]);
  return excess;
}

template <Precision Real>
Motion<Real> measure(Context& context, const StepInput<Real>& input, VerletState<Real>& state) {
  Snapshot<Real>& step = state.spare;
  const MeasureMotion<Real> kernel{input.source(),
                                   state.anchors.data(),
                                   state.frames_of(step),
                                   state.latest.drift,
                                   static_cast<Real>(step.cells.measures().least_stretch),
                                   {state.ids.view(), input.ids().data()},
                                   {state.global_ids.view(), input.global_ids().data()},
                                   {state.row_subset.view(), input.row_subset().data()},
                                   step.points.data(),
                                   step.wraps.data()};
  return transform_reduce(context, std::max(step.points.size(), state.row_subset.size()),
                          Motion<Real>{}, kernel, AnyOrder{std::plus<Motion<Real>>{}});
}

}  // namespace

template <Precision Real>
bool takes_nearest_images(const VerletState<Real>& state, const CellMeasures& cells,
                          double magnitude, double reach) {
  return cells.per_height == 0 ||
         (reach + rounding_of(state, cells, magnitude)) * cells.per_height <= height_share_at_most;
}

template <Precision Real>
bool covers(Context& context, const StepInput<Real>& input, VerletState<Real>& state) {
  Snapshot<Real>& step = state.spare;
  step.cells.set(context, input.cells(), state.lattices, state.shape.dimensions);
  const CellMeasures& cells = step.cells.measures();
  const double type_excess = take_type_cutoffs(input.type_cutoffs(), cells.least_stretch, state);
  const Motion<Real> motion = measure(context, input, state);
  if ((motion.flags & Motion<Real>::bad) != 0) input.refuse(context);
  if (state.shape.points == 0) return true;
  for (int axis = 0; axis < 3; ++axis)
    step.drift[axis] = 0.5 * motion.displacements.low[axis] + 0.5 * motion.displacements.high[axis];
  if (motion.flags != 0) return false;

  // Past the limit of shifts, a search decides whether the points are too far from the cell.
  if (2 * double{motion.magnitude} * cells.shift_per_length > largest_shift<Real>) return false;
  if (!state.shifts &&
      !takes_nearest_images(state, cells, motion.magnitude, cells.least_stretch * state.reach))
    return false;
  // In a cell lower than the skin, a move of half its height would pass for a wrap.
  const double spread = spread_of(motion);
  if (state.shape.history && spread * cells.per_height > 0.25) return false;

  const double excess = state.shape.type_cutoffs
                            ? type_excess
                            : double{motion.excess} * (state.shape.rule == RadiusRule::sum ? 2 : 1);
  return excess + spread + rounding_of(state, cells, motion.magnitude) <= 0;
}

template bool takes_nearest_images(const VerletState<float>&, const CellMeasures&, double, double);
template bool takes_nearest_images(const VerletState<double>&, const CellMeasures&, double, double);
template bool covers(Context&, const StepInput<float>&, VerletState<float>&);
template bool covers(Context&, const StepInput<double>&, VerletState<double>&);

}  // namespace kith::detail
