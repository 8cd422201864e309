#include "kith/gridsearch/grid.hpp"

#include "grid_passes.hpp"

namespace kith {
namespace {

template <Precision Real>
detail::GridShape shape_for(const detail::SearchInput<Real>& input) {
  const auto& [low, high] = input.space.bounds;
  return detail::choose_grid_shape({{low[0], low[1], low[2]}, {high[0], high[1], high[2]}},
                                   input.points.items, input.space.reach,
                                   std::max<Index>(input.systems, 1));
}

}  // namespace

template <Precision R>
Grid<R>::Grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options,
              detail::Purpose purpose)
    : Grid(context, detail::prepare_search(context, sets, options, purpose), options.contents) {}

template <Precision R>
Grid<R>::Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents)
    : device_(context.device()),
      simd_layout_(detail::uses_planes(context)),
      contents_(contents),
      shape_(shape_for(input)),
      points_(detail::bin_set(context, input.points, input.space, shape_, false)),
      terms_(std::move(input.terms)) {
  if (input.queries) queries_ = detail::bin_set(context, *input.queries, input.space, shape_, true);
  if (input.systems > 1 && shape_.shares_buckets()) terms_.mode = detail::SearchMode::general;
  if (queries_) queries_->starts = {};
  search_ = detail::passes_of(*this, terms_.mode);
}

template <Precision R>
void Grid<R>::check(const Context& context) const {
  if (context.device() != device_ || detail::uses_planes(context) != simd_layout_)
    throw std::invalid_argument(describe("kith: the grid was built on '", device_.name(),
                                         "' by a context with another device or SIMD setting"));
}

template <Precision R>
NeighbourCounts Grid<R>::count(Context& context) const {
  check(context);
  return search_->count(context, kind());
}

template <Precision R>
void Grid<R>::build_list(Context& context, NeighbourList& list) const {
  if (contents_ == ListContents{})
    build_with(context, *search_, {}, list);
  else
    build_with(context, *detail::passes_of(*this, detail::SearchMode::general), {}, list);
}

template <Precision R>
void Grid<R>::build_with(Context& context, const detail::TwoPassSearch& search,
                         const detail::Tagger& tagger, NeighbourList& list) const {
  check(context);
  detail::build_list(context, search, test(), kind(), contents_, tagger, list.storage());
}

template class Grid<float>;
template class Grid<double>;

}  // namespace kith
