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

/// `source` is in the context's memory, not in a team's shared memory or a local variable.
template <Wide T>
KITH_INLINE T load_wide(const T* source) {
#ifdef __NVPTX__
  std::array<std::uint32_t, sizeof(T) / 4> words;
  KITH_UNROLL
  for (std::size_t i = 0; i < words.size(); i += 4)
    asm volatile("ld.global.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[i]), "=r"(words[i + 1]), "=r"(words[i + 2]), "=r"(words[i + 3])
                 : "l"(reinterpret_cast<const std::uint32_t*>(source) + i)
                 : "memory");
  return std::bit_cast<T>(words);
#else
  return *source;
#endif
}

/// `target` is in the context's memory.
template <Wide T>
KITH_INLINE void store_wide(T* target, const T& value) {
#ifdef __NVPTX__
  const auto words = std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value);
  KITH_UNROLL
  for (std::size_t i = 0; i < words.size(); i += 4)
    asm volatile("st.global.v4.b32 [%4], {%0, %1, %2, %3};"
                 :
                 : "r"(words[i]), "r"(words[i + 1]), "r"(words[i + 2]), "r"(words[i + 3]),
                   "l"(reinterpret_cast<std::uint32_t*>(target) + i)
                 : "memory");
#else
  *target = value;
#endif
}

}  // namespace kith
