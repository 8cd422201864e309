// Lists that follow moving points.
#pragma once

#include "kith/neighbours/steps/callbacks.hpp"
#include "kith/neighbours/steps/cell_wrap.hpp"
#include "kith/neighbours/steps/pair_history.hpp"
#include "kith/neighbours/steps/verlet_list.hpp"
