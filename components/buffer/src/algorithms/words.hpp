// Elements of any type, moved as the widest words that their size and addresses allow.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "kith/buffer/execution/wide_access.hpp"

namespace kith::detail {

struct alignas(16) WideWord {
  std::array<std::uint32_t, 4> parts;
};

template <Portable Word>
KITH_INLINE Word load_word(const Word* source) {
  if constexpr (Wide<Word>)
    return load_wide(source);
  else
    return *source;
}

template <Portable Word>
KITH_INLINE void store_word(Word* target, const Word& word) {
  if constexpr (Wide<Word>)
    store_wide(target, word);
  else
    *target = word;
}

/// Calls `action(Word{})` with the widest word whose size divides `bytes` and all the addresses.
template <std::invocable<WideWord> Action>
auto with_widest_word(std::size_t bytes, std::initializer_list<const void*> addresses,
                      const Action& action) {
  std::size_t bits = bytes;
  for (const void* address : addresses) bits |= reinterpret_cast<std::uintptr_t>(address);
  if (bits % 16 == 0) return action(WideWord{});
  if (bits % 8 == 0) return action(std::uint64_t{});
  if (bits % 4 == 0) return action(std::uint32_t{});
  return action(std::uint8_t{});
}

/// Calls `action(words)`, with a compile-time constant for the usual numbers of words in an
/// element, so that dividing by it is cheap.
template <Portable Word, std::invocable<std::size_t> Action>
void with_words_per_element(std::size_t element_bytes, const Action& action) {
  const std::size_t words = element_bytes / sizeof(Word);
  if (words == 1) return action(std::integral_constant<std::size_t, 1>{});
  if constexpr (sizeof(Word) == 4 || sizeof(Word) == 8)
    if (words == 3) return action(std::integral_constant<std::size_t, 3>{});
  action(words);
}

}  // namespace kith::detail
