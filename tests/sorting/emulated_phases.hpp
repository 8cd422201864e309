// Runs phases as one launch would on a GPU that runs a single team at a time.
#pragma once

#include "kith/buffer/execution/phases.hpp"
#include "support/emulated_gpu.hpp"

namespace kith::testing {

/// The second team starts only when the first has ended, so a tile that waited for it would hang.
template <Index width, Index threads, Phases List>
void emulate_phases(const List& phases) {
  std::array<Index, 2 * detail::PhaseCounters::spacing> counters{};
  emulate_teams<width, threads>(2, detail::FusedPhases<List>{{counters.data()}, phases});
}

}  // namespace kith::testing
