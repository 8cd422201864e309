// The compiled passes of a tree search, in a file of their own since they take long to compile.
#include "kith/pairs/detail/walk_search.hpp"
#include "kith/radixtree/points/tree_search.hpp"

namespace kith {

template <Precision Real>
void TreeSearch<Real>::compile_passes() {
  this->make_passes(detail::PassesOfWalk{});
}

template void TreeSearch<float>::compile_passes();
template void TreeSearch<double>::compile_passes();

}  // namespace kith
