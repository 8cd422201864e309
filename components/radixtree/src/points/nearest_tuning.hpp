// Numbers that change how fast nearest neighbours are found, never which. They come from the tree's
// benchmarks on an H100 and on a Zen 5 core.
#pragma once

#include <array>

#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// The queries that a CPU thread takes at a time.
inline constexpr Index queries_per_group = 32;
/// A larger k is kept in a shortlist.
inline constexpr Index largest_packet_k = 32;

struct ShortlistShape {
  Index largest_k;
  Index capacity;
  Index threads;
};
/// Shorter lists leave room for more warps. A k beyond the last is kept in a heap.
inline constexpr std::array shortlist_shapes{
    ShortlistShape{.largest_k = 96, .capacity = 224, .threads = 128},
    ShortlistShape{.largest_k = 320, .capacity = 512, .threads = 128},
    ShortlistShape{.largest_k = 1024, .capacity = 1408, .threads = 64},
};

/// The slots round its seed that a query starts from.
constexpr Index window_for(Index capacity) { return 3 * capacity + 1; }
/// A walk that accepts more nodes than this is left to a heap, which goes near first.
constexpr Index most_left_first_nodes(Index capacity) { return 768 + 16 * capacity; }

/// See SortedBest.
inline constexpr Index host_patience = 2;
inline constexpr Index device_patience = 1;

}  // namespace kith::detail
