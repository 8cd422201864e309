// Searches among several sets of points.
#pragma once

#include "kith/neighbours/sets/set_search.hpp"
