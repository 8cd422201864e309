#pragma once

#include "kith/gridsearch/grid.hpp"

namespace kith::detail {

/// The compiled passes over a grid, in its own mode or a later one. They point into its buffers.
template <Precision Real>
std::unique_ptr<RowSearch> passes_of(const Grid<Real>& grid, SearchMode mode);

}  // namespace kith::detail
