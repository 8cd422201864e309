// The front door: one call that finds neighbours.
#pragma once

#include "kith/gridsearch.hpp"
#include "kith/neighbours/find_neighbours.hpp"
