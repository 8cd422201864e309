// The tuning of the host sort. These change speed, never answers. Chosen with benchmarks/sorting on
// Zen 5 and Sapphire Rapids cores.
#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith::detail::host_tuning {

/// Each bucket is a stream of writes that the cache must hold open.
inline constexpr int widest_digit = 11;
/// A split aims for buckets of this many records.
inline constexpr Index bucket_size = 4096;
/// A longer range is split before it is sorted, since it and its copy would not stay in cache.
inline constexpr Index most_in_cache = 65536;
inline constexpr Index most_by_insertion = 24;
/// Items loaded at once; they must fit in registers.
inline constexpr std::size_t batch = 4;
/// A thread is woken only for this many keys.
inline constexpr Index keys_per_thread = 16384;

}  // namespace kith::detail::host_tuning
