// Loads and stores of aligned structs in 16-byte pieces. A plain copy is split into words on a GPU,
// which then moves less than half the bytes per second.
#pragma once

#include <array>
#include <bit>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class T>
concept Wide = Portable<T> && alignof(T) % 16 == 0;

namespace detail {

struct WidePiece {
  using Words [[gnu::vector_size(16), gnu::may_alias]] = std::uint32_t;
  Words words;
};

template <Wide T>
using WidePieces = std::array<WidePiece, sizeof(T) / sizeof(WidePiece)>;

}  // namespace detail

template <Wide T>
KITH_INLINE T load_wide(const T* source) {
  detail::WidePieces<T> pieces;
  KITH_UNROLL
  for (std::size_t i = 0; i < pieces.size(); ++i)
    pieces[i].words = reinterpret_cast<const detail::WidePiece::Words*>(source)[i];
  return std::bit_cast<T>(pieces);
}

template <Wide T>
KITH_INLINE void store_wide(T* target, const T& value) {
  const auto pieces = std::bit_cast<detail::WidePieces<T>>(value);
  KITH_UNROLL
  for (std::size_t i = 0; i < pieces.size(); ++i)
    reinterpret_cast<detail::WidePiece::Words*>(target)[i] = pieces[i].words;
}

}  // namespace kith
