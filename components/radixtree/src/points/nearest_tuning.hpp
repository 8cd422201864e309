// Numbers that change how fast nearest neighbours are found, never which. They come from the tree's
// benchmarks on an H100 and on a Zen 5 core.
#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// The queries that a CPU thread takes at a time.
inline constexpr Index queries_per_group = 32;
/// A larger k is kept in heaps.
inline constexpr Index largest_packet_k = 64;

/// The slots round its seed that a query starts from.
constexpr Index window_for(Index capacity) { return 3 * capacity + 1; }
/// A walk that accepts more nodes than this is left to a heap, which goes near first.
constexpr Index most_left_first_nodes(Index capacity) { return 768 + 16 * capacity; }

/// See SortedBest.
inline constexpr Index host_patience = 2;
inline constexpr Index device_patience = 1;

}  // namespace kith::detail
