// Embree on one thread, with its default quality and the watertight traversal that it calls robust.
#pragma once

#include <benchmark/benchmark.h>

#include "scenes.hpp"

namespace kith::benchmarks {

void time_embree_build(benchmark::State& state, const std::vector<Triangle<float>>& triangles);

/// One ray at a time, in the order given.
void time_embree_rays(benchmark::State& state, const std::vector<Triangle<float>>& triangles,
                      const std::vector<Ray<float>>& rays, bool any_hit);

}  // namespace kith::benchmarks
