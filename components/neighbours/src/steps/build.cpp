// Builds a Verlet list: a search with the skin added, and a record of what it was given.
#include "kith/buffer/algorithms/copy.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "steps/state.hpp"

namespace kith::detail {
namespace {

/// Looking for a pair in a longer row takes more time than sorting the rows.
constexpr Offset longest_unsorted_row = 512;

Buffer<Index> systems_of_points(Context& context, std::span<const Index> starts, Index points) {
  const Buffer<Index> resident = upload(context, starts);
  Buffer<Index> systems(context, points);
  for_each(context, points, [start = resident.view(), system = systems.data()](Index i) {
    // Whatever the starts hold, which the search checks, this is one of the systems.
    const Index* const second = start.begin() + 1;
    system[i] = static_cast<Index>(std::upper_bound(second, start.end() - 1, i) - second);
  });
  return systems;
}

template <Precision Real>
void record_input(Context& context, const StepInput<Real>& input, VerletState<Real>& state) {
  const auto starts = input.system_starts();
  state.shape = input.shape();
  state.cells.assign(input.cells().begin(), input.cells().end());
  state.lattices = lattices_of<Real>(state.cells, state.shape.dimensions);
  state.system_starts.assign(starts.begin(), starts.end());
  if (state.cells.size() > 1) {
    if (starts.size() != state.cells.size() + 1) input.refuse(context);
    state.frame_of_point = systems_of_points(context, starts, state.shape.points);
  }
  for (const double cutoff : input.type_cutoffs())
    state.type_cutoffs.push_back(static_cast<Real>(cutoff + input.options().skin));
  state.ids = upload(context, input.ids());
  state.global_ids = upload(context, input.global_ids());
  state.row_subset = upload(context, input.row_subset());
  for (Snapshot<Real>* step : {&state.latest, &state.spare}) {
    step->points = Buffer<StepPoint<Real>>(context, state.shape.points);
    step->resident_type_cutoffs = Buffer<Real>(context, state.type_cutoffs.size());
    step->cells.set(context, state.cells, state.lattices, state.shape.dimensions);
  }
}

/// Stores the anchors, and any radii with the skin added.
template <Precision Real>
void drop_anchors(Context& context, const StepInput<Real>& input, Real* wide_radii,
                  VerletState<Real>& state) {
  const bool both_radii_count = state.shape.rule == RadiusRule::sum;
  const auto skin = static_cast<Real>(
      state.shape.type_cutoffs ? 0 : input.options().skin / (both_radii_count ? 2 : 1));
  state.anchors = Buffer<StepPoint<Real>>(context, state.shape.points);
  const Sizes<Real> sizes = transform_reduce(
      context, state.shape.points, Sizes<Real>{},
      [=, source = input.source(), frames = state.frames_of(state.latest),
       anchors = state.anchors.data()](std::size_t item) {
        const auto i = static_cast<Index>(item);
        StepPoint<Real> point = source[i];
        if (point.range >= 0) point.range += skin;  // the search refuses any other
        store_wide(anchors + i, point);
        if (wide_radii != nullptr) wide_radii[i] = point.range;
        return Sizes<Real>{
            frames.cells == nullptr ? 0 : periodic_magnitude(frames.of(i).lattice, point.position),
            point.range};
      },
      AnyOrder{[](const Sizes<Real>& a, const Sizes<Real>& b) {
        return Sizes<Real>{std::max(a.coordinate, b.coordinate), std::max(a.range, b.range)};
      }});
  state.magnitude = sizes.coordinate;
  state.reach = state.shape.type_cutoffs ? std::ranges::max(state.type_cutoffs)
                                         : double{sizes.range} * (both_radii_count ? 2 : 1);
}

Offset longest_row(Context& context, const NeighbourList& list) {
  return transform_reduce(
      context, list.size(), Offset{0},
      [offset = list.offsets().data()](std::size_t i) { return offset[i + 1] - offset[i]; },
      AnyOrder{[](Offset a, Offset b) { return std::max(a, b); }});
}

template <Precision Real>
void find_entries(Context& context, const StepInput<Real>& input, const WideSearch<Real>& search,
                  VerletState<Real>& state) {
  const StepShape& shape = state.shape;
  Buffer<Real> wide_radii(context, shape.rule ? shape.points : 0);
  drop_anchors(context, input, wide_radii.data(), state);

  SearchOptions wide = input.options().search;
  if (wide.cutoff) wide.cutoff = input.source().cutoff + static_cast<Real>(input.options().skin);
  if (wide.radii && shape.points > 0) wide.radii->of_points = wide_radii;
  if (wide.types) wide.types->cutoffs = state.type_cutoffs;
  const double headroom = height_share_at_most / height_share_at_build;
  wide.contents = {.shifts = !takes_nearest_images(state, state.latest.cells.measures(),
                                                   state.magnitude, headroom * state.reach),
                   .pair_array = shape.contents.pair_array,
                   .order = shape.contents.order};
  search(state.list, {input.source().points}, wide);
  if (shape.history && wide.contents.order == RowOrder::any &&
      longest_row(context, state.list) > longest_unsorted_row) {
    wide.contents.order = RowOrder::by_index;
    search(state.list, {input.source().points}, wide);
  }
  state.rows_are_sorted = wide.contents.order == RowOrder::by_index;
  state.shifts = std::exchange(state.list.storage().columns.shifts, std::nullopt);
}

/// Makes room for all that later steps write.
template <Precision Real>
void reserve(const Context& context, VerletState<Real>& state) {
  const Offset entries = state.list.entries();
  state.list.storage().columns.template allocate_measures<Real>(context, state.shape.contents,
                                                                entries);
  state.previous_entries = Buffer<PreviousEntry>(context, state.shape.history ? entries : 0);
  for (Snapshot<Real>* step : {&state.latest, &state.spare})
    step->wraps = Buffer<Shift>(context, state.shifts ? state.shape.points : 0);
  // A step whose cell has changed takes this from the pool.
  const Buffer<Frame<Real>> frames(context.host_pool(), state.cells.size());
}

}  // namespace

template <Precision Real>
void build(Context& context, const StepInput<Real>& input, const WideSearch<Real>& search,
           const VerletState<Real>* previous, VerletState<Real>& state) {
  record_input(context, input, state);
  if (state.shape.history && state.shape.ids) index_ids(context, previous, state);
  find_entries(context, input, search, state);
  reserve(context, state);
  // Whatever the margins of rounding say, a list covers the step that it was built for.
  covers(context, input, state);
  std::swap(state.latest, state.spare);
  if (!state.shape.history) return;
  if (previous != nullptr)
    map_entries(context, *previous, state);
  else
    fill(context, state.previous_entries, PreviousEntry{});
}

template void build(Context&, const StepInput<float>&, const WideSearch<float>&,
                    const VerletState<float>*, VerletState<float>&);
template void build(Context&, const StepInput<double>&, const WideSearch<double>&,
                    const VerletState<double>*, VerletState<double>&);

}  // namespace kith::detail
