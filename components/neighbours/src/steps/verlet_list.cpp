#include <atomic>
#include <cmath>

#include "kith/neighbours/steps/detail/row_loops.hpp"
#include "steps/state.hpp"

namespace kith {
namespace detail {
namespace {

std::uint64_t next_stamp() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

template <Precision Real>
void check_device(const Context& context, const VerletState<Real>& state) {
  if (state.anchors.location() != context.device())
    throw std::invalid_argument(
        describe("kith: the list was built on '", state.anchors.location().name(),
                 "' but the context runs on '", context.device().name(), "'"));
}

template <Precision Real>
struct WriteContents {
  StepPairs<Real> pairs;
  ListColumns::Measures<Real> to;

  KITH_INLINE void operator()(Index i) const {
    const StepPoint<Real> home = load_wide(pairs.points + i);
    for (Offset entry = pairs.offsets[i], last = pairs.offsets[i + 1]; entry < last; ++entry) {
      const Pair<Real> pair = pairs.at(entry, i, home).pair;
      if (to.shifts != nullptr) to.shifts[entry] = pair.shift;
      if (to.separations != nullptr) to.separations[entry] = pair.separation;
      if (to.distances != nullptr) to.distances[entry] = root_of(pair.squared_distance);
    }
  }
};

}  // namespace

template <Precision Real>
StepPairs<Real> VerletState<Real>::pairs() const {
  using Limits = std::numeric_limits<Real>;
  StepPairs<Real> view{list.size(), list.offsets().data(), list.indices().data(),
                       latest.points.data()};
  view.radii = RadiusWeights<Real>::of(shape.rule.value_or(RadiusRule::gather));
  view.type_cutoffs = latest.resident_type_cutoffs.data();
  view.types = static_cast<Index>(std::lround(std::sqrt(double(type_cutoffs.size()))));
  view.frames = frames_of(latest);
  if (shifts) {
    view.unshifted_within = -1;
    view.built_shifts = shifts->data();
    view.wraps = latest.wraps.data();
  } else if (const double per_height = latest.cells.measures().per_height; per_height > 0) {
    const double distance = height_share_at_most / per_height;
    view.unshifted_within = static_cast<Real>(std::min<double>(distance * distance, Limits::max()));
  } else {
    view.unshifted_within = Limits::infinity();
  }
  return view;
}

template struct VerletState<float>;
template struct VerletState<double>;

}  // namespace detail

template <Precision Real>
void VerletList<Real>::Delete::operator()(State* state) const {
  delete state;
}

template <Precision Real>
bool VerletList<Real>::follow(Context& context, const PointsView<Real>& points,
                              const VerletOptions& options) {
  if (!state_) return false;
  detail::check_device(context, *state_);
  const detail::StepInput<Real> input(context, points, options);
  constexpr auto axes = &PeriodicCell::periodic;
  if (input.shape() != state_->shape ||
      !std::ranges::equal(input.system_starts(), state_->system_starts) ||
      !std::ranges::equal(input.cells(), state_->cells, {}, axes, axes) ||
      !detail::covers(context, input, *state_))
    return false;
  std::swap(state_->latest, state_->spare);
  state_->contents_are_stale = true;
  is_due_ = false;
  return true;
}

template <Precision Real>
void VerletList<Real>::rebuild_with(Context& context, const PointsView<Real>& points,
                                    const VerletOptions& options, const Search& search) {
  if (state_) detail::check_device(context, *state_);
  // Points are told apart only if the build before this one kept track of them too.
  const State* const previous = state_ && state_->shape.history ? state_.get() : nullptr;
  std::unique_ptr<State, Delete> next(new State);
  detail::build(context, detail::StepInput<Real>(context, points, options), search, previous,
                *next);
  state_ = std::move(next);
  stamps_ = {detail::next_stamp(), stamps_.latest};
  ++builds_;
  is_due_ = false;
}

template <Precision Real>
Index VerletList<Real>::size() const {
  return state_ ? state_->list.size() : 0;
}

template <Precision Real>
Offset VerletList<Real>::entries() const {
  return state_ ? state_->list.entries() : 0;
}

template <Precision Real>
detail::StepPairs<Real> VerletList<Real>::pairs(const Context& context) const {
  if (!state_ || is_due_)
    throw std::logic_error("kith: the list needs a rebuild before its pairs can be read");
  detail::check_device(context, *state_);
  return state_->pairs();
}

template <Precision Real>
const NeighbourList& VerletList<Real>::candidates(Context& context) {
  const detail::StepPairs<Real> view = pairs(context);
  detail::ListColumns& columns = state_->list.storage().columns;
  const ListContents& asked = state_->shape.contents;
  if (state_->contents_are_stale && (asked.shifts || asked.separations || asked.distances))
    detail::for_each_row(context, view.rows,
                         detail::WriteContents<Real>{view, columns.measures<Real>()});
  state_->contents_are_stale = false;
  return state_->list;
}

template <Precision Real>
View<const PreviousEntry> VerletList<Real>::previous_entries() const {
  if (!state_ || !state_->shape.history)
    throw std::logic_error("kith: the list keeps no history; set VerletOptions::history");
  return state_->previous_entries.view();
}

template class VerletList<float>;
template class VerletList<double>;

}  // namespace kith
