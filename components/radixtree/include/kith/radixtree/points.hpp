// Trees over points: radius searches, nearest neighbours and refits.
#pragma once

#include "kith/radixtree/points/nearest.hpp"
#include "kith/radixtree/points/point_tree.hpp"
#include "kith/radixtree/points/tree_search.hpp"
