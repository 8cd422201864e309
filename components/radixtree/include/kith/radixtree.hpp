// Trees over points and shapes, and the radix tree of Morton codes with its fields and cuts.
#pragma once

#include "kith/radixtree/karras.hpp"
#include "kith/radixtree/node_boxes.hpp"
#include "kith/radixtree/points.hpp"
#include "kith/radixtree/shapes.hpp"
