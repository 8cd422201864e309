#pragma once

#include "kith/buffer/algorithms/transform.hpp"

namespace kith::capi {

/// Stores each number plus `first_index`, modulo its width. `to` may be `from`.
template <std::unsigned_integral T>
void renumber(Context& context, View<const T> from, T* to, int first_index) {
  transform(
      context, from.size(), [number = from.data()](std::size_t i) { return number[i]; },
      [to, first = static_cast<T>(first_index)](std::size_t i, T number) {
        to[i] = number + first;
      });
}

}  // namespace kith::capi
