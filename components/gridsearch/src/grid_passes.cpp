// The grid's compiled passes, in a file of their own since they take long to compile.
#include "kith/gridsearch/grid.hpp"
#include "kith/pairs/detail/walk_search.hpp"

namespace kith {

template <Precision Real>
void Grid<Real>::compile_passes() {
  this->make_passes(detail::PassesOfWalk{});
}

template void Grid<float>::compile_passes();
template void Grid<double>::compile_passes();

}  // namespace kith
