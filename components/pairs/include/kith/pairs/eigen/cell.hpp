// Periodic cells to and from Eigen's matrices. Codes disagree on whether the vectors are the rows
// or the columns, so each name says which, and no matrix converts to a cell by itself.
#pragma once

#include "kith/pairs/eigen/traits.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith {
namespace detail {

/// 3 x 3, or 2 x 2 for points in two dimensions.
template <class T>
concept CellMatrix = EigenDense<T> && is_two_or_three(T::RowsAtCompileTime) &&
                     int{T::RowsAtCompileTime} == int{T::ColsAtCompileTime};

template <CellMatrix Matrix>
using PeriodicAxes = std::array<bool, Matrix::RowsAtCompileTime>;

template <CellMatrix Matrix>
constexpr PeriodicAxes<Matrix> every_axis() {
  PeriodicAxes<Matrix> axes{};
  axes.fill(true);
  return axes;
}

}  // namespace detail

/// The cell whose vectors a, b and c are the rows, as in ASE and extended XYZ.
template <detail::CellMatrix Matrix>
PeriodicCell cell_from_rows(const Matrix& vectors,
                            detail::PeriodicAxes<Matrix> periodic = detail::every_axis<Matrix>()) {
  const auto& values = vectors.eval();
  PeriodicCell cell{.periodic = {}};
  for (int vector = 0; vector < values.rows(); ++vector) {
    cell.periodic[vector] = periodic[vector];
    for (int axis = 0; axis < values.cols(); ++axis)
      cell.vectors[vector][axis] = static_cast<double>(values(vector, axis));
  }
  return cell;
}

/// The cell whose vectors are the columns, so that a position is `vectors * fractions`.
template <detail::CellMatrix Matrix>
PeriodicCell cell_from_columns(
    const Matrix& vectors, detail::PeriodicAxes<Matrix> periodic = detail::every_axis<Matrix>()) {
  return cell_from_rows(vectors.transpose(), periodic);
}

inline Eigen::Matrix3d vectors_as_columns(const PeriodicCell& cell) {
  Eigen::Matrix3d vectors;
  for (int vector = 0; vector < 3; ++vector)
    vectors.col(vector) = Eigen::Vector3d::Map(cell.vectors[vector].data());
  return vectors;
}

inline Eigen::Matrix3d vectors_as_rows(const PeriodicCell& cell) {
  return vectors_as_columns(cell).transpose();
}

}  // namespace kith
