// What can be sorted, and in which order.
#pragma once

#include <optional>

#include "kith/buffer/memory/staged.hpp"

namespace kith {

/// A signed, unsigned or floating-point number of 32 or 64 bits.
template <class T>
concept SortKey = (std::integral<T> || Precision<T>) && (sizeof(T) == 4 || sizeof(T) == 8);

template <class T>
concept KeyArray = Viewable<T> && SortKey<ElementOf<T>>;

template <class T>
concept WritableKeys = KeyArray<T> && Writable<T>;

/// In either direction NaNs come last and tie with each other, and -0 ties with +0.
struct SortOptions {
  bool descending = false;
  /// Only bits [begin_bit, end_bit) of an integer key are compared; the fewer, the faster.
  /// The top bit of a signed key counts as its sign. Floating-point keys are compared whole.
  int begin_bit = 0;
  /// Unset: the width of the key.
  std::optional<int> end_bit = {};
};

}  // namespace kith
