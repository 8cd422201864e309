// Vectors, boxes, spheres, triangles, rays and views of the caller's points.
#pragma once

#include "kith/buffer.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/geometry/box.hpp"
#include "kith/geometry/points.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/geometry/ray.hpp"
#include "kith/geometry/shapes.hpp"
#include "kith/geometry/vectors.hpp"
