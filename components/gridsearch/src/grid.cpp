#include "kith/gridsearch/grid.hpp"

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

template <Precision Real>
Grid<Real>::Grid(Context& context, const SearchSets<Real>& sets, const SearchOptions& options)
    : Grid(context, detail::prepare_search(context, sets, options, detail::Purpose::any),
           options.contents) {}

template <Precision Real>
Grid<Real>::Grid(Context& context, detail::SearchInput<Real> input, const ListContents& contents)
    : PairSearch<Grid, Real>(context, std::move(input.terms), contents),
      shape_(shape_for(input)),
      points_(detail::bin_set(context, input.points, input.space, shape_, false)) {
  if (input.queries) queries_ = detail::bin_set(context, *input.queries, input.space, shape_, true);
  if (input.systems > 1 && shape_.shares_buckets()) this->terms_.mode = detail::SearchMode::general;
  if (queries_) queries_->starts = {};
  compile_passes();
}

template class Grid<float>;
template class Grid<double>;

}  // namespace kith
