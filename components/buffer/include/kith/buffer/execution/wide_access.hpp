// Loads and stores of aligned structs in 16-byte pieces. clang 19 splits a plain copy into words on
// NVIDIA GPUs, even one of vector type, which takes four times the trips to the cache.
#pragma once

#include <array>
#include <bit>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class T>
concept Wide = Portable<T> && alignof(T) % 16 == 0;

#ifdef __NVPTX__
namespace detail {

/// Reads `words[first]` and all after it.
template <std::size_t first, std::size_t size>
KITH_INLINE void load_pieces(std::array<std::uint32_t, size>& words, const void* source) {
  asm volatile("ld.global.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[first]), "=r"(words[first + 1]), "=r"(words[first + 2]),
                 "=r"(words[first + 3])
               : "l"(static_cast<const std::uint32_t*>(source) + first)
               : "memory");
  if constexpr (first + 4 < size) load_pieces<first + 4>(words, source);
}

template <std::size_t first, std::size_t size>
KITH_INLINE void store_pieces(const std::array<std::uint32_t, size>& words, void* target) {
  asm volatile("st.global.v4.b32 [%4], {%0, %1, %2, %3};"
               :
               : "r"(words[first]), "r"(words[first + 1]), "r"(words[first + 2]),
                 "r"(words[first + 3]), "l"(static_cast<std::uint32_t*>(target) + first)
               : "memory");
  if constexpr (first + 4 < size) store_pieces<first + 4>(words, target);
}

}  // namespace detail
#endif

/// `source` is in the context's memory, not in a team's shared memory or a local variable.
template <Wide T>
KITH_INLINE T load_wide(const T* source) {
#ifdef __NVPTX__
  std::array<std::uint32_t, sizeof(T) / 4> words;
  detail::load_pieces<0>(words, source);
  return std::bit_cast<T>(words);
#else
  return *source;
#endif
}

/// The same for memory that no thread of this launch writes. The compiler may drop the load, and
/// keep in a register what is stored round it.
template <Wide T>
KITH_INLINE T load_unchanging(const T* source) {
#ifdef __NVPTX__
  // As a type that callers hardly store, since types are what tells clang 19 that.
  const auto* const stored =
      static_cast<const unsigned long long*>(__builtin_assume_aligned(source, 16));
  std::array<unsigned long long, sizeof(T) / 8> words;
  KITH_UNROLL
  for (std::size_t word = 0; word < words.size(); ++word) words[word] = stored[word];
  return std::bit_cast<T>(words);
#else
  return *source;
#endif
}

/// `target` is in the context's memory.
template <Wide T>
KITH_INLINE void store_wide(T* target, const T& value) {
#ifdef __NVPTX__
  detail::store_pieces<0>(std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value), target);
#else
  *target = value;
#endif
}

}  // namespace kith
