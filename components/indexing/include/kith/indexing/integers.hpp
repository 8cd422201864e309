// Callers pass integers of any type, so that a check sees a value before any conversion changes it.
#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool>;

/// Names an object, such as a primitive. Ids need not be consecutive.
using ObjectId = std::uint32_t;

namespace detail {

// The unary plus promotes character types, which the standard's comparisons reject.
constexpr bool is_negative(Integer auto value) { return std::cmp_less(+value, 0); }

/// Whether `value` is in [0, end).
constexpr bool lies_below(Integer auto value, Offset end) {
  return !is_negative(value) && std::cmp_less(+value, end);
}

/// The result of `compute` if `valid`. Where a function returns a 32-bit optional from two places,
/// or is optimised before it is inlined, clang 19 packs the value and its flag into a word and
/// unpacks them again, which costs a third more. Callers are KITH_INLINE too.
template <std::invocable Compute>
KITH_INLINE constexpr std::optional<std::uint32_t> value_if(bool valid, Compute compute) {
  std::optional<std::uint32_t> result;
  if (valid) [[likely]]
    result = compute();
  return result;
}

}  // namespace detail
}  // namespace kith
