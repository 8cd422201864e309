// Rounding to whole numbers without a call into the maths library, which the plain x86-64
// instruction set would need.
#pragma once

#include <cstdint>

namespace kith::detail {

/// `value` is less than 2^63 in size.
constexpr std::int64_t floor_to_integer(double value) {
  const auto truncated = static_cast<std::int64_t>(value);
  return truncated - (value < static_cast<double>(truncated) ? 1 : 0);
}

/// `value` is less than 2^51 in size. Adding and taking away a larger number drops its fraction.
constexpr double nearest_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }
constexpr double floor_of(double value) {
  const double nearest = nearest_whole(value);
  return nearest - (nearest > value ? 1 : 0);
}
constexpr double ceiling_of(double value) { return -floor_of(-value); }

}  // namespace kith::detail
