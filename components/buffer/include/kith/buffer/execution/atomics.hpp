// Atomic operations for kernels, on any target. They order nothing but their own word.
#pragma once

#include <bit>
#include <concepts>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {
namespace detail {

/// Replaces `*target` by `change(*target)` and returns what was there before.
template <Portable T, std::invocable<T> Change>
KITH_INLINE T atomic_update(T* target, Change change) {
  T seen;
  __atomic_load(target, &seen, __ATOMIC_RELAXED);
  T wanted = change(seen);
  while (
      __builtin_memcmp(&wanted, &seen, sizeof(T)) != 0 &&
      !__atomic_compare_exchange(target, &seen, &wanted, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    wanted = change(seen);
  return seen;
}

template <Precision T>
using SignedBits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;

}  // namespace detail

/// Adds `value` to `*target` and returns what was there before.
template <std::integral T>
KITH_INLINE T atomic_add(T* target, std::type_identity_t<T> value) {
  return __atomic_fetch_add(target, value, __ATOMIC_RELAXED);
}

/// Rounds at each step, so the last bits of a sum depend on the order in which threads arrive.
template <Precision T>
KITH_INLINE T atomic_add(T* target, std::type_identity_t<T> value) {
#ifdef __clang__
  return __atomic_fetch_add(target, value, __ATOMIC_RELAXED);
#else
  return detail::atomic_update(target, [value](T seen) { return seen + value; });
#endif
}

/// Lowers `*target` to `value` if that is less, and returns what was there before.
template <std::integral T>
KITH_INLINE T atomic_min(T* target, std::type_identity_t<T> value) {
#ifdef KITH_GPU_PASS
  return __atomic_fetch_min(target, value, __ATOMIC_RELAXED);
#else
  return detail::atomic_update(target, [value](T seen) { return value < seen ? value : seen; });
#endif
}

/// Raises `*target` to `value` if that is more, and returns what was there before.
template <std::integral T>
KITH_INLINE T atomic_max(T* target, std::type_identity_t<T> value) {
#ifdef KITH_GPU_PASS
  return __atomic_fetch_max(target, value, __ATOMIC_RELAXED);
#else
  return detail::atomic_update(target, [value](T seen) { return value > seen ? value : seen; });
#endif
}

namespace detail {

/// As integers, the bits of positive numbers rise with their value and those of negative ones fall,
/// so one integer operation finds either extreme.
template <bool lowest, Precision T>
KITH_INLINE T atomic_extreme(T* target, T value) {
  using Signed = SignedBits<T>;
  using Unsigned = std::make_unsigned_t<Signed>;
  auto* const as_signed = reinterpret_cast<Signed*>(target);
  auto* const as_unsigned = reinterpret_cast<Unsigned*>(target);
  const auto bits = std::bit_cast<Signed>(value);
  if (__builtin_isnan(value)) return std::bit_cast<T>(__atomic_load_n(as_signed, __ATOMIC_RELAXED));
  if (bits >= 0)
    return std::bit_cast<T>(lowest ? atomic_min(as_signed, bits) : atomic_max(as_signed, bits));
  return std::bit_cast<T>(lowest ? atomic_max(as_unsigned, bits) : atomic_min(as_unsigned, bits));
}

}  // namespace detail

/// -0 counts as less than +0. A NaN `value` changes nothing; `*target` must not be NaN.
template <Precision T>
KITH_INLINE T atomic_min(T* target, std::type_identity_t<T> value) {
  return detail::atomic_extreme<true>(target, value);
}

template <Precision T>
KITH_INLINE T atomic_max(T* target, std::type_identity_t<T> value) {
  return detail::atomic_extreme<false>(target, value);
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

/// Swaps `value` into `*target` and returns what was there before. Unlike the operations above it
/// orders other memory: the thread then sees all that the one before it had written.
template <std::integral T>
KITH_INLINE T hand_over(T* target, std::type_identity_t<T> value) {
#ifdef KITH_GPU_PASS
  memory_fence();
  const T earlier = __atomic_exchange_n(target, value, __ATOMIC_RELAXED);
  memory_fence();
  return earlier;
#else
  return __atomic_exchange_n(target, value, __ATOMIC_ACQ_REL);
#endif
}

/// Counts this thread in, and returns how many came before. It then sees all that they had written.
template <std::integral T>
KITH_INLINE T arrive(T* counter) {
#ifdef KITH_GPU_PASS
  memory_fence();
  const T earlier = atomic_add(counter, 1);
  memory_fence();
  return earlier;
#else
  return __atomic_fetch_add(counter, 1, __ATOMIC_ACQ_REL);
#endif
}

}  // namespace kith
