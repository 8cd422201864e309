// Searches that call an operator for each pair, over a Grid or over cells that the caller
// specifies.
#pragma once

#include "kith/gridsearch/operators/cell_list.hpp"
#include "kith/gridsearch/operators/grid_searches.hpp"
#include "kith/gridsearch/operators/scan.hpp"
#include "kith/gridsearch/operators/searches.hpp"
#include "kith/gridsearch/operators/supplied_cells.hpp"
