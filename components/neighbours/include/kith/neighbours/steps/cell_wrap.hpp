// Brings points back into a periodic cell. No search needs that, but it keeps their digits.
#pragma once

#include "kith/geometry/rounding.hpp"
#include "kith/pairs/detail/lattice.hpp"

namespace kith {

/// Kernels capture it by value.
template <Precision Real>
class KITH_API CellWrap {
 public:
  /// The cell starts at the origin. Throws std::invalid_argument as a search would.
  explicit CellWrap(const PeriodicCell& cell);

  /// The point's image in the cell. Rounding may leave it on a far face, or just outside.
  KITH_INLINE Vec3<Real> operator()(const Vec3<Real>& position) const {
    Vec3<double> moved{position[0], position[1], position[2]};
    KITH_UNROLL
    for (int k = 0; k < 3; ++k) {
      const double cells = detail::floor_of(
          duals_[k][0] * position[0] + duals_[k][1] * position[1] + duals_[k][2] * position[2]);
      KITH_UNROLL
      for (int axis = 0; axis < 3; ++axis) moved[axis] -= cells * vectors_[k][axis];
    }
    return {static_cast<Real>(moved[0]), static_cast<Real>(moved[1]), static_cast<Real>(moved[2])};
  }

 private:
  std::array<Vec3<Real>, 3> vectors_;
  std::array<Vec3<double>, 3> duals_;
};

extern template class CellWrap<float>;
extern template class CellWrap<double>;

}  // namespace kith
