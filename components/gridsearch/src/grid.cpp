#include "kith/gridsearch/grid.hpp"

#include "kith/pairs/detail/query_images.hpp"

namespace kith {
namespace detail {
namespace {

template <Precision Real>
GridIndex<Real> index_of(Context& context, const SearchInput<Real>& input,
                         const SearchTerms<Real>& terms) {
  const auto& [low, high] = input.space.bounds;
  const GridShape shape =
      choose_grid_shape({{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}, input.points.items,
                        input.space.reach, std::max<Index>(input.systems, 1));
  return {input.space,
          shape,
          bin_set(context, input.points, input.space, shape, false),
          terms.rules.lattices.cells,
          terms.rule_arrays,
          terms.rules.system_starts != nullptr};
}

/// The options of an open search whose points are these slots. Unset if they lack what it needs.
template <Precision Real>
std::optional<SearchOptions> options_for_slots(SearchOptions options,
                                               const SlotSetView<Real>& slots, Device location) {
  const bool needs_radii = options.radii && options.radii->rule != RadiusRule::gather;
  if ((needs_radii && slots.radii == nullptr) ||
      options.types.has_value() != (slots.types != nullptr))
    return {};
  const Index count = slots.points.size();
  if (needs_radii) options.radii->of_points = View<const Real>(slots.radii, count, location);
  if (options.types) options.types->of_points = View<const Index>(slots.types, count, location);
  options.cell.reset();
  return options;
}

/// Whether the points' images are those of the cell, and if so wraps the queries into it.
template <Precision Real>
bool share_cell(Context& context, const GridIndex<Real>& index,
                const std::optional<PeriodicCell>& cell, SearchInput<Real>& input) {
  const bool is_open = !is_periodic(cell);
  if (is_open || index.lattice == nullptr) return is_open && index.lattice == nullptr;
  const Lattice<Real> wanted = lattice_of<Real>(*cell, input.queries->points.dimensions(), "cell");
  const Lattice<Real> own = download(View(index.lattice, 1, context.device())).front();
  // They also differ if the grid found that its first sets needed no images along some direction.
  return own.vectors == wanted.vectors && own.reduced == wanted.reduced &&
         index.points.slots.view().origins != nullptr &&
         wrap_queries(context, index.space, own, index.lattice, input);
}

}  // namespace
}  // namespace detail

template <Precision Real>
Grid<Real>::Grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options)
    : Grid(context, detail::prepare_search(context, sets, options, detail::Purpose::any),
           options.contents) {}

template <Precision Real>
Grid<Real>::Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents)
    : Grid(context, std::move(input), contents, nullptr) {}

template <Precision Real>
Grid<Real>::Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents,
                 std::shared_ptr<const detail::GridIndex<Real>> index)
    : PairSearch<Grid, Real>(context, std::move(input.terms), contents), index_(std::move(index)) {
  if (!index_)
    index_ =
        std::make_shared<detail::GridIndex<Real>>(detail::index_of(context, input, this->terms_));
  if (input.queries) {
    queries_ = detail::bin_set(context, *input.queries, index_->space, index_->shape, true);
    queries_->starts = {};
  }
  if (input.systems > 1 && index_->shape.shares_buckets())
    this->terms_.mode = detail::SearchMode::general;
  compile_passes();
}

template <Precision Real>
std::optional<Grid<Real>> Grid<Real>::with_queries(Context& context,
                                                   const PointsView<Real>& queries,
                                                   const SearchOptions& options) const {
  this->home_.check(context);
  const detail::SlotSetView<Real>& slots = index_->points.slots.view();
  const auto in_open_space = detail::options_for_slots(options, slots, context.device());
  if (!in_open_space || options.systems || index_->has_systems) return {};
  auto input = detail::prepare_search<Real>(
      context, {slots.points.positions(slots.given.dimensions(), context.device()), queries},
      *in_open_space, detail::Purpose::over_tree);
  input.terms.points = this->points();
  if (input.space.reach > index_->space.reach ||
      !detail::share_cell(context, *index_, options.cell, input))
    return {};
  return Grid(context, std::move(input), options.contents, index_);
}

template class Grid<float>;
template class Grid<double>;

}  // namespace kith
