// Fixed-radius searches over a grid of cells that sizes itself.
#pragma once

#include "kith/gridsearch/grid.hpp"
#include "kith/pairs.hpp"
