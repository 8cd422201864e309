// Hints to the cache. They change speed, never answers.
#pragma once

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// Asks for the cache line after the one that holds `address`, to write to it. It need not exist.
KITH_INLINE void prefetch_next_line([[maybe_unused]] const void* address) {
#ifndef KITH_GPU_PASS
  constexpr std::uintptr_t line = 64;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not step past the end of its array
  __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + line), 1);
#endif
}

/// Asks a GPU to bring the line that holds `address` into the cache that all its teams share.
KITH_INLINE void prefetch_to_device_cache([[maybe_unused]] const void* address) {
#ifdef __NVPTX__
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

/// The bytes that one such request brings.
inline constexpr Index device_cache_line = 128;

}  // namespace kith
