// One axis of a lattice: [low, high] cut into 2^bits equal cells, where low < high.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kith/buffer/execution/targets.hpp"
#include "kith/geometry/box.hpp"

namespace kith::detail {

template <Coordinate T, int bits>
class LatticeAxis;

/// Every step is monotonic, so the cell never falls as the position rises.
template <Coordinate T, int bits>
  requires Precision<T>
class LatticeAxis<T, bits> {
  /// A float keeps the error below one cell only up to 21 bits.
  using Work = std::conditional_t<(bits > 21), double, T>;
  static constexpr std::uint32_t side = std::uint32_t{1} << bits;

 public:
  LatticeAxis() = default;
  constexpr LatticeAxis(T low, T high)
      : low_(low),
        high_(high),
        zoom_(zoom_for(low, high)),
        origin_(low * zoom_),
        scale_(side / (high * zoom_ - origin_)) {}

  /// NaN gives cell 0.
  KITH_INLINE constexpr std::uint32_t cell_of(T position) const {
    constexpr Work last = side - 1;
    Work cell = (position * zoom_ - origin_) * scale_;
    cell = cell > 0 ? cell : 0;
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(cell < last ? cell : last));
  }

  /// `number` need not be whole.
  constexpr T plane(double number) const {
    const double extent = double{high_} * zoom_ - origin_;
    // Fused by name, since a compiler may or may not fuse the plain expression.
    const auto position = static_cast<T>(__builtin_fma(extent / side, number, origin_) / zoom_);
    if (number == 0 || position < low_) return low_;
    return number >= side || position > high_ ? high_ : position;
  }

 private:
  /// A power of two, by which neither the extent nor its reciprocal overflows.
  static constexpr Work zoom_for(Work low, Work high) {
    constexpr auto huge = static_cast<Work>(sizeof(Work) == 4 ? 0x1p64 : 0x1p512);
    if (high > huge || low < -huge) return 0.25;
    return high - low < 1 / huge ? huge : 1;
  }

  T low_;
  T high_;
  Work zoom_;
  Work origin_;
  Work scale_;
};

/// Exact for any extent, without an integer division.
template <Coordinate T, int bits>
  requires std::integral<T>
class LatticeAxis<T, bits> {
  using Length = std::make_unsigned_t<T>;
  __extension__ using Product = std::conditional_t < sizeof(T) == 4, std::uint64_t,
                      unsigned __int128 > ;
  static constexpr std::uint32_t side = std::uint32_t{1} << bits;

 public:
  LatticeAxis() = default;
  constexpr LatticeAxis(T low, T high)
      : low_(low),
        extent_(distance(low, high)),
        scale_(side / static_cast<double>(extent_) * (1 - 0x1p-40)) {}

  KITH_INLINE constexpr std::uint32_t cell_of(T position) const {
    const Length offset = std::min(distance(low_, std::max(position, low_)), extent_);
    // The scale errs low by more than rounding can add, so this is the cell or the one before.
    const auto estimate =
        static_cast<std::uint32_t>(static_cast<std::int32_t>(static_cast<double>(offset) * scale_));
    const bool is_short = Product{estimate + 1} * extent_ <= Product{offset} << bits;
    return std::min(estimate + (is_short ? 1 : 0), side - 1);
  }

  constexpr T plane(std::uint32_t number) const {
    const auto offset = static_cast<Length>((Product{number} * extent_ + (side - 1)) >> bits);
    return static_cast<T>(static_cast<Length>(low_) + offset);
  }

 private:
  static constexpr Length distance(T from, T to) {
    return static_cast<Length>(to) - static_cast<Length>(from);
  }

  T low_;
  Length extent_;
  double scale_;
};

}  // namespace kith::detail
