#pragma once

#include <benchmark/benchmark.h>

#include <vector>

namespace kith::benchmarks {

/// Times nanoflann on one thread at its best: leaves of 32, unsorted rows, queries in tree order.
/// Its rows stay in that order, which spares it the reordering that kith's time includes.
void time_nanoflann_list(benchmark::State& state, const std::vector<float>& coordinates,
                         double cutoff, bool half);

/// The same for the `k` nearest others.
void time_nanoflann_nearest(benchmark::State& state, const std::vector<float>& coordinates,
                            std::size_t k);

void time_nanoflann_build(benchmark::State& state, const std::vector<float>& coordinates);

}  // namespace kith::benchmarks
