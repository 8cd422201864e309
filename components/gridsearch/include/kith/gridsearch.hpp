// Fixed-radius searches over a grid of cells that sizes itself.
#pragma once

#include "kith/gridsearch/grid_lists.hpp"
#include "kith/pairs.hpp"
