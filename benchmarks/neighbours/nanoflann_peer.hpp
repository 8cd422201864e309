#pragma once

#include <benchmark/benchmark.h>

#include <vector>

namespace kith::benchmarks {

/// Times nanoflann on one thread at its best: leaves of 32, unsorted rows, queries in tree order.
/// Its rows stay in that order, which spares it the reordering that kith's time includes.
void time_nanoflann_list(benchmark::State& state, const std::vector<float>& coordinates,
                         double cutoff, bool half);

}  // namespace kith::benchmarks
