// The front door: lists, nearest neighbours and groups in one call, and lists kept over time steps.
#pragma once

#include "kith/gridsearch.hpp"
#include "kith/neighbours/callbacks.hpp"
#include "kith/neighbours/find_neighbours.hpp"
#include "kith/neighbours/groups.hpp"
#include "kith/neighbours/nearest.hpp"
#include "kith/neighbours/sets.hpp"
#include "kith/neighbours/steps.hpp"
#include "kith/radixtree.hpp"
