// The triangles and rays that kith and Embree are timed on.
#pragma once

#include <kith/geometry/ray.hpp>
#include <vector>

namespace kith::benchmarks {

enum class Scene {
  mesh,    // a closed, bumpy ball, numbered ring by ring
  leaves,  // a cube of triangles at random, with a leaf area index of 6
};

enum class Rays {
  coherent,    // a camera's, row by row
  incoherent,  // from anywhere in the middle of the scene, in any direction
};

/// About `count` triangles, within 1.2 of the origin along each axis.
std::vector<Triangle<float>> triangles_of(Scene scene, std::size_t count);

/// 512 × 512 rays.
std::vector<Ray<float>> rays_of(Rays kind);

}  // namespace kith::benchmarks
