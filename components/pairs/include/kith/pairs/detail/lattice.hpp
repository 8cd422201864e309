// A periodic cell as kernels use it.
#pragma once

#include <optional>
#include <string_view>

#include "kith/pairs/distance.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith::detail {

inline bool is_periodic(const std::optional<PeriodicCell>& cell) {
  return cell && cell->periodic != std::array{false, false, false};
}

/// Differences of shifts up to this convert exactly to Real and to a Shift.
template <Precision Real>
constexpr double largest_shift = sizeof(Real) == 4 ? 0x1p22 : 0x1p29;

/// Images are enumerated in a reduced basis of the lattice, whose vectors are short and nearly
/// square, and reported in the caller's. Everything about an open axis is zero.
template <Precision Real>
struct Lattice {
  std::array<Vec3<Real>, 3> vectors;
  /// 1 for each Cartesian axis along which some vector has a part, else 0.
  Vec3<Real> moves_along;
  /// The reduced vectors.
  std::array<Vec3<double>, 3> edges;
  /// Where the cell that points are wrapped into starts, as fractions of them. Any place is right;
  /// one that leaves most points unmoved is faster.
  Vec3<double> corner;
  /// A position's dot product with `dual[m]` is its fraction of reduced vector m.
  std::array<Vec3<double>, 3> dual;
  /// The length of `dual[m]`: one over the reduced cell's height.
  Vec3<double> per_height;
  Vec3<double> heights;
  /// Reduced vector m as a shift in the caller's basis.
  std::array<Shift, 3> reduced;

  template <Precision T>
  KITH_INLINE Vec3<double> fractions(const Vec3<T>& position) const {
    Vec3<double> result{};
    for (int m = 0; m < 3; ++m)
      result[m] = dual[m][0] * position[0] + dual[m][1] * position[1] + dual[m][2] * position[2];
    return result;
  }

  KITH_INLINE Vec3<double> fractions_in_cell(const Vec3<Real>& position) const {
    const Vec3<double> parts = fractions(position);
    return {parts[0] - corner[0], parts[1] - corner[1], parts[2] - corner[2]};
  }

  /// Whether a point with these fractions is in the cell, at least `distance` from every face.
  KITH_INLINE bool is_inside_by(const Vec3<double>& parts, double distance) const {
    int clear = 0;
    for (int m = 0; m < 3; ++m) {
      const double margin = distance * per_height[m];
      clear += (parts[m] >= margin ? 1 : 0) & (parts[m] < 1 - margin ? 1 : 0);
    }
    return clear == 3;
  }

  /// The shift that took a point to its image. An image is far less than half a cell from its exact
  /// place, so rounding recovers it.
  KITH_INLINE Shift shift_between(const Vec3<Real>& given, const Vec3<Real>& image) const {
    const Vec3<double> steps = fractions(Vec3<double>{
        double{image[0]} - given[0], double{image[1]} - given[1], double{image[2]} - given[2]});
    const auto whole = [&](int m) {
      return static_cast<std::int64_t>(steps[m] + (steps[m] < 0 ? -0.5 : 0.5));
    };
    Shift shift{};
    for (int k = 0; k < 3; ++k)
      shift[k] = static_cast<std::int32_t>(whole(0) * reduced[0][k] + whole(1) * reduced[1][k] +
                                           whole(2) * reduced[2][k]);
    return shift;
  }

  /// Takes whole steps along the reduced vectors to the caller's basis.
  KITH_INLINE Vec3<double> shift_for(const Vec3<double>& steps) const {
    Vec3<double> shift{};
    for (int k = 0; k < 3; ++k)
      shift[k] = steps[0] * reduced[0][k] + steps[1] * reduced[1][k] + steps[2] * reduced[2][k];
    return shift;
  }

  /// The part of the documented formula that is shift · cell. Negating the shift negates it
  /// exactly.
  template <LanesType Lanes>
  KITH_INLINE typename Lanes::Reals offset(const LanePoints<Lanes>& shift, int axis) const {
    return Lanes::fma(shift.x, Lanes::splat(vectors[0][axis]),
                      Lanes::fma(shift.y, Lanes::splat(vectors[1][axis]),
                                 shift.z * Lanes::splat(vectors[2][axis])));
  }

  KITH_INLINE Real offset(const Shift& shift, int axis) const {
    return offset<OneLane<Real>>(
        {static_cast<Real>(shift[0]), static_cast<Real>(shift[1]), static_cast<Real>(shift[2])},
        axis);
  }

  KITH_INLINE Vec3<double> moved_by(const Vec3<Real>& position, const Vec3<double>& shift) const {
    Vec3<double> moved{};
    for (int axis = 0; axis < 3; ++axis)
      moved[axis] = position[axis] + (shift[0] * vectors[0][axis] + shift[1] * vectors[1][axis] +
                                      shift[2] * vectors[2][axis]);
    return moved;
  }
};

/// What kernels keep of each point's cell.
template <Portable Cell>
struct CellOfEachPoint {
  const Cell* cells = nullptr;           // null in open space
  const Index* cell_of_point = nullptr;  // null if there is one

  KITH_INLINE const Cell& of(Index id) const {
    return cells[cell_of_point == nullptr ? 0 : cell_of_point[id]];
  }
};

template <Precision Real>
using LatticeView = CellOfEachPoint<Lattice<Real>>;

/// Throws std::invalid_argument, which calls the cell `name` (or `name[*number]`), if its periodic
/// vectors are not finite, are not independent, or leave the plane of two-dimensional points.
template <Precision Real>
KITH_API Lattice<Real> lattice_of(const PeriodicCell& cell, int dimensions, std::string_view name,
                                  std::optional<std::size_t> number = {});

/// Opens each reduced direction along which no two points of `box` can reach each other's images.
/// The pairs are the same, and a cell far larger than its points no longer blurs their positions.
template <Precision Real>
KITH_API void open_unused_directions(Lattice<Real>& lattice, const Box<Real>& box, double reach);

}  // namespace kith::detail
