// Trees over spheres, boxes and triangles, and their overlap and ray queries.
#pragma once

#include "kith/radixtree/shapes/overlaps.hpp"
#include "kith/radixtree/shapes/rays.hpp"
#include "kith/radixtree/shapes/shape_tree.hpp"
