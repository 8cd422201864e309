// Atomic operations for kernels, on any target. They order nothing but their own word.
#pragma once

#include <concepts>

#include "kith/buffer/execution/targets.hpp"

namespace kith {

/// Adds `value` to `*target` and returns what was there before.
template <std::integral T>
KITH_INLINE T atomic_add(T* target, std::type_identity_t<T> value) {
  return __atomic_fetch_add(target, value, __ATOMIC_RELAXED);
}

/// Reads a word that other threads may be changing.
template <std::integral T>
KITH_INLINE T atomic_load(const T* source) {
  return __atomic_load_n(source, __ATOMIC_RELAXED);
}

template <std::integral T>
KITH_INLINE void atomic_store(T* target, std::type_identity_t<T> value) {
  __atomic_store_n(target, value, __ATOMIC_RELAXED);
}

/// Orders this thread's earlier memory accesses before its later ones, as seen by the whole device.
KITH_INLINE void memory_fence() {
#if defined(__NVPTX__)
  asm volatile("fence.acq_rel.gpu;" ::: "memory");
#elif defined(__AMDGCN__)
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent");
#else
  __atomic_thread_fence(__ATOMIC_ACQ_REL);
#endif
}

}  // namespace kith
