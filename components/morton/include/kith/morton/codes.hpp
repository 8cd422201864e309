// Morton codes: the bits of a cell's coordinates, interleaved with x the most significant.
#pragma once

#include <array>
#include <bit>
#include <limits>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class T>
concept MortonCode = std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>;

/// The integer coordinates of a lattice cell, or of a corner between cells.
template <int dimensions>
using LatticeCell = std::array<std::uint32_t, dimensions>;

/// The codes of one width in two or three dimensions. The top bit is never used, so the word of all
/// ones is no code and sorts after every one.
template <MortonCode Code, int dimensions = 3>
  requires(dimensions == 2 || dimensions == 3)
class Morton {
 public:
  using Cell = LatticeCell<dimensions>;

  /// Bits for each axis: 10 or 21 in three dimensions, 15 or 31 in two.
  static constexpr int bits = (std::numeric_limits<Code>::digits - 1) / dimensions;
  /// Cells along each axis.
  static constexpr std::uint32_t side = std::uint32_t{1} << bits;

  static constexpr bool is_code(Code code) { return code >> (bits * dimensions) == 0; }
  static constexpr bool is_cell(const Cell& cell) {
    return (cell[0] | cell[1] | cell.back()) < side;
  }

  /// Each coordinate is below `side`.
  static KITH_INLINE constexpr Code encode(const Cell& cell) {
    Code code = 0;
    for (int axis = 0; axis < dimensions; ++axis) code = code << 1 | spread(cell[axis]);
    return code;
  }

  static KITH_INLINE constexpr Cell decode(Code code) {
    Cell cell{};
    for (int axis = 0; axis < dimensions; ++axis)
      cell[axis] = static_cast<std::uint32_t>(squeeze(code >> (dimensions - 1 - axis)));
    return cell;
  }

 private:
  static constexpr int widest_group = std::bit_ceil(unsigned{bits});

  /// Where a coordinate's bits lie when each `group` of them starts at its place in the code.
  static consteval Code mask_for(int group) {
    Code mask = 0;
    for (int bit = 0; bit < bits; ++bit)
      mask |= Code{1} << (bit / group * group * dimensions + bit % group);
    return mask;
  }

  /// Halves the groups until each is one bit.
  template <int group = widest_group / 2>
  static KITH_INLINE constexpr Code spread(Code value) {
    if constexpr (group == 0)
      return value;
    else
      return spread<group / 2>((value | value << (group * (dimensions - 1))) & mask_for(group));
  }

  template <int group = 1>
  static KITH_INLINE constexpr Code squeeze(Code value) {
    value &= mask_for(group);
    if constexpr (group == widest_group)
      return value;
    else
      return squeeze<2 * group>(value | value >> (group * (dimensions - 1)));
  }
};

}  // namespace kith
