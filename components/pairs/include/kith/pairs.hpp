// What every search shares: its options, the distance test and the list that it returns.
#pragma once

#include "kith/geometry.hpp"
#include "kith/pairs/callbacks.hpp"
#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/distance.hpp"
#include "kith/pairs/neighbour_list.hpp"
#include "kith/pairs/pair.hpp"
#include "kith/pairs/search_options.hpp"
