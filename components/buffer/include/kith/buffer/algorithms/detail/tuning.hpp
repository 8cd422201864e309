// The sizes by which the algorithms share out work, chosen with bench-buffer on an H100.
#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith {

/// The tile of a scan: a run of consecutive items for each thread of a team. The shape fixes how
/// floating-point values are grouped, so it never depends on the target.
struct ScanShape {
  Index threads = 256;
  Index run = 1;

  constexpr Index items() const { return threads * run; }

  /// Runs of up to `run_bytes`. Their length is odd, which spreads them over the memory banks.
  static constexpr ScanShape holding(std::size_t run_bytes, std::size_t item_bytes) {
    const auto items = static_cast<Index>(run_bytes / (item_bytes < 4 ? 4 : item_bytes));
    return {.run = items < 2 ? 1 : (items - 1) | 1};
  }
};

namespace detail::tuning {

/// A scan on its own wants long runs.
constexpr ScanShape lone_scan_shape(std::size_t item_bytes) {
  return ScanShape::holding(item_bytes > 4 ? 128 : 96, item_bytes);
}
/// One that is fused with other phases must leave them registers and cache.
constexpr ScanShape fused_scan_shape(std::size_t item_bytes) {
  return ScanShape::holding(item_bytes > 4 ? 96 : 48, item_bytes);
}

/// What a GPU thread loads before it uses any of it, so that enough requests are in flight.
inline constexpr std::size_t bytes_in_flight = 32;
/// Loads of one item each that make up `bytes_in_flight`.
constexpr Index loads_in_flight(std::size_t item_bytes) {
  return static_cast<Index>(divide_rounding_up(bytes_in_flight, item_bytes < 4 ? 4 : item_bytes));
}

/// A reduction or histogram gives each team one part. There are enough to fill the largest GPUs.
inline constexpr std::size_t most_parts = 1024;
inline constexpr Index reduce_loads_in_flight = 8;

/// The most bins that a team counts in its shared memory.
inline constexpr Index team_bins = 4096;
/// The fewest values that repay a team for clearing and adding its bins.
inline constexpr std::size_t histogram_part = 8192;

/// Fewer items than this are not worth another host thread.
inline constexpr std::size_t host_grain = 32768;

}  // namespace detail::tuning
}  // namespace kith
