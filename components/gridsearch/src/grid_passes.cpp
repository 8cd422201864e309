#include "grid_passes.hpp"

#include "kith/pairs/detail/walk_search.hpp"

namespace kith::detail {
namespace {

template <SearchMode mode, Precision Real>
std::unique_ptr<RowSearch> passes_in(const Grid<Real>& grid) {
  return std::make_unique<WalkSearch<StencilWalk<Real, mode>>>(grid.template walk<mode>(),
                                                               grid.size());
}

}  // namespace

template <Precision Real>
std::unique_ptr<RowSearch> passes_of(const Grid<Real>& grid, SearchMode mode) {
  if (mode == SearchMode::open) return passes_in<SearchMode::open>(grid);
  if (mode == SearchMode::periodic) return passes_in<SearchMode::periodic>(grid);
  return passes_in<SearchMode::general>(grid);
}

template std::unique_ptr<RowSearch> passes_of(const Grid<float>&, SearchMode);
template std::unique_ptr<RowSearch> passes_of(const Grid<double>&, SearchMode);

}  // namespace kith::detail
