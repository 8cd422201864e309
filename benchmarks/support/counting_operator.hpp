#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith::benchmarks {

/// Stores each home's number of neighbours.
struct CountingOperator {
  Index* counts;
  Index count = 0;

  void begin(Index) { count = 0; }
  void operate(Index, Index) { ++count; }
  void end(Index home) const { counts[home] = count; }
};

}  // namespace kith::benchmarks
