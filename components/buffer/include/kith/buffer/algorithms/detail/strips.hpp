// Scans of 32 values, grouped alike whether a warp of any width or one thread takes them.
#pragma once

#include "kith/buffer/algorithms/operators.hpp"
#include "kith/buffer/execution/warp.hpp"

namespace kith::detail {

inline constexpr Index strip_bits = 5;
inline constexpr Index strip_size = 1 << strip_bits;

/// Combines this lane's value with those before it in its strip (Kogge and Stone 1973).
template <WarpType Warp, Portable T, Operator<T> Combine>
  requires(Warp::size % strip_size == 0)
KITH_INLINE T scan_strip(T value, const Combine& combine) {
  KITH_UNROLL
  for (Index step = 1; step < strip_size; step *= 2) {
    const T earlier = shuffle<Warp>(value, (Warp::lane() - step) % Warp::size);
    if (Warp::lane() % strip_size >= step) value = static_cast<T>(combine(earlier, value));
  }
  return value;
}

/// The same by one thread, in place.
template <Index step = 1, Portable T, Operator<T> Combine>
KITH_INLINE void scan_strip(std::array<T, strip_size>& values, const Combine& combine) {
  const std::array<T, strip_size> old = values;
  for (Index i = step; i < strip_size; ++i)
    values[i] = static_cast<T>(combine(old[i - step], old[i]));
  if constexpr (2 * step < strip_size) scan_strip<2 * step>(values, combine);
}

/// The last value of that scan, with less work. Overwrites `values`.
template <Portable T, Operator<T> Combine>
KITH_INLINE T fold_strip(std::array<T, strip_size>& values, const Combine& combine) {
  for (Index pairs = strip_size / 2; pairs > 0; pairs /= 2)
    for (Index i = 0; i < pairs; ++i)
      values[i] = static_cast<T>(combine(values[2 * i], values[2 * i + 1]));
  return values[0];
}

}  // namespace kith::detail
