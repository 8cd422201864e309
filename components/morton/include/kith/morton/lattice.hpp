// The maps between positions in a box and the cells that Morton codes number.
#pragma once

#include <algorithm>

#include "kith/buffer/execution/errors.hpp"
#include "kith/morton/codes.hpp"
#include "kith/morton/detail/axes.hpp"

namespace kith {

template <class T>
concept LatticeCoordinate =
    Coordinate<T> && (Precision<T> || std::same_as<T, std::uint32_t> ||
                      std::same_as<T, std::uint64_t> || std::same_as<T, std::int64_t>);

/// A box cut into `Morton<Code, dimensions>::side` cells along each axis. Kernels capture it by
/// value. In two dimensions z is ignored, and is 0 in results.
template <MortonCode C, LatticeCoordinate T, int dimensions = 3>
class Lattice {
 public:
  using Code = C;
  using Codes = Morton<Code, dimensions>;
  using Cell = LatticeCell<dimensions>;

  /// Throws std::invalid_argument unless the bounds are finite, with low < high on each axis.
  explicit Lattice(const Box<T>& box) {
    using Limits = std::numeric_limits<T>;
    for (int axis = 0; axis < dimensions; ++axis) {
      const T low = box.low[axis];
      const T high = box.high[axis];
      const bool valid = Limits::lowest() <= low && low < high && high <= Limits::max();
      if (!valid)
        throw std::invalid_argument(describe("kith::Lattice: 'box' runs from ", low, " to ", high,
                                             " on axis ", axis,
                                             "; it must be finite and not flat"));
      axes_[axis] = {low, high};
    }
  }

  /// A position on the upper bound or outside the box gets the nearest cell, and NaN gets 0.
  KITH_INLINE constexpr Cell cell_of(const Vec3<T>& position) const {
    Cell cell{};
    for (int axis = 0; axis < dimensions; ++axis) cell[axis] = axes_[axis].cell_of(position[axis]);
    return cell;
  }

  KITH_INLINE constexpr Code code_of(const Vec3<T>& position) const {
    return Codes::encode(cell_of(position));
  }

  /// The lower corner of a cell, rounded up for integers. Coordinates may reach `Codes::side`;
  /// 0 and that give the bounds exactly.
  constexpr Vec3<T> corner_of(const Cell& cell) const {
    Vec3<T> corner{};
    for (int axis = 0; axis < dimensions; ++axis) corner[axis] = axes_[axis].plane(cell[axis]);
    return corner;
  }

  constexpr Box<T> box() const {
    Cell beyond{};
    beyond.fill(Codes::side);
    return {corner_of({}), corner_of(beyond)};
  }

 private:
  std::array<detail::LatticeAxis<T, Codes::bits>, dimensions> axes_;
};

/// A box that holds the finite box `bounds` and is flat on no axis. Short sides grow to the
/// longest, as far as T allows, so that cells are cubes and codes that are close mean points that
/// are close.
template <LatticeCoordinate T>
constexpr Box<T> cube_around(Box<T> bounds) {
  using Limits = std::numeric_limits<T>;
  if (bounds == Box<T>::empty()) bounds = {};
  // Halves, since a whole side may overflow.
  T half = 0;
  for (int axis = 0; axis < 3; ++axis)
    half = std::max<T>(half, bounds.high[axis] / 2 - bounds.low[axis] / 2);
  const auto plus_half = [half](T at) {
    return at > Limits::max() - half ? Limits::max() : at + half;
  };
  for (int axis = 0; axis < 3; ++axis) {
    T& low = bounds.low[axis];
    T& high = bounds.high[axis];
    high = std::max(high, plus_half(plus_half(low)));
    if (low < high) continue;
    if (high > 0)
      low = high / 2;
    else
      high = low / 2 + 1;
  }
  return bounds;
}

}  // namespace kith
