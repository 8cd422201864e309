// Morton codes, the lattices that map positions to them, and spatial order.
#pragma once

#include "kith/geometry.hpp"
#include "kith/morton/bulk.hpp"
#include "kith/morton/codes.hpp"
#include "kith/morton/lattice.hpp"
#include "kith/morton/spatial_order.hpp"
