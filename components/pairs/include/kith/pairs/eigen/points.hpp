// Eigen's matrices and vectors as points, read in place.
#pragma once

#include <functional>

#include "kith/geometry/points.hpp"
#include "kith/pairs/eigen/traits.hpp"

namespace kith {
namespace detail {

enum class PointsLie { in_rows, in_columns };

template <PointsLie layout, EigenDense Matrix>
PointsView<typename Matrix::Scalar> matrix_points(const Matrix& matrix, Device location) {
  static_assert(EigenStored<Matrix>,
                "kith reads points in place, and this Eigen expression has no memory: assign it to "
                "a matrix, or call .eval() on it");
  constexpr bool in_rows = layout == PointsLie::in_rows;
  const Eigen::Index count = in_rows ? matrix.rows() : matrix.cols();
  const Eigen::Index dimensions = in_rows ? matrix.cols() : matrix.rows();
  const Eigen::Index next_point = in_rows ? matrix.rowStride() : matrix.colStride();
  const Eigen::Index next_axis = in_rows ? matrix.colStride() : matrix.rowStride();
  if (dimensions != 2 && dimensions != 3)
    throw std::invalid_argument(describe("kith: 'matrix' is ", matrix.rows(), " x ", matrix.cols(),
                                         ", but points in ", in_rows ? "rows" : "columns",
                                         " need 2 or 3 ", in_rows ? "columns" : "rows"));
  if (next_point < 0)
    throw std::invalid_argument(
        describe("kith: 'matrix' has a stride of ", next_point, "; it must not be negative"));

  std::array<const typename Matrix::Scalar*, 3> axes{};
  if (count > 0 && matrix.data() != nullptr)
    for (int axis = 0; axis < dimensions; ++axis) axes[axis] = matrix.data() + axis * next_axis;
  return {axes, static_cast<std::size_t>(next_point), static_cast<std::size_t>(count),
          static_cast<int>(dimensions), location};
}

/// Such as Vector3f, RowVector2d or Array3f.
template <class T>
concept EigenPoint =
    EigenPlain<T> && Coordinate<typename T::Scalar> && is_two_or_three(T::SizeAtCompileTime);

template <class T>
concept EigenPointRange = !EigenDense<T> && std::ranges::contiguous_range<const T> &&
                          EigenPoint<std::ranges::range_value_t<T>>;

/// Views the Eigen vector that `position` finds in each element.
template <std::ranges::contiguous_range Range, class Projection>
auto projected_points(const Range& range, const Projection& position) {
  using Element = std::ranges::range_value_t<Range>;
  using Point = std::remove_cvref_t<std::invoke_result_t<Projection, const Element&>>;
  using T = typename Point::Scalar;
  const T* const first =
      std::ranges::empty(range) ? nullptr : std::invoke(position, *std::ranges::data(range)).data();
  return adjacent_coordinates(first, stride_of<T, Element>, std::ranges::size(range),
                              Point::SizeAtCompileTime, Device::host());
}

}  // namespace detail

/// Views each row as a point. A map of device memory takes its `location`.
template <detail::EigenLasting Matrix>
auto points_in_rows(Matrix&& matrix, Device location = Device::host()) {
  return detail::matrix_points<detail::PointsLie::in_rows>(matrix, location);
}

/// Views each column as a point. A map of device memory takes its `location`.
template <detail::EigenLasting Matrix>
auto points_in_columns(Matrix&& matrix, Device location = Device::host()) {
  return detail::matrix_points<detail::PointsLie::in_columns>(matrix, location);
}

/// The type says which way the points lie, never the size that a matrix happens to have.
template <detail::EigenDense Matrix>
  requires Coordinate<typename Matrix::Scalar>
struct PointsAdapter<Matrix> {
  static PointsView<typename Matrix::Scalar> view(const Matrix& matrix) {
    constexpr bool in_rows = detail::is_two_or_three(Matrix::ColsAtCompileTime);
    static_assert(in_rows != detail::is_two_or_three(Matrix::RowsAtCompileTime),
                  "this Eigen type does not say whether its rows or its columns are the points: "
                  "pass kith::points_in_rows(matrix) or kith::points_in_columns(matrix)");
    if constexpr (in_rows)
      return points_in_rows(matrix);
    else
      return points_in_columns(matrix);
  }
};

template <detail::EigenPointRange Range>
struct PointsAdapter<Range> {
  static auto view(const Range& points) {
    return detail::projected_points(points, std::identity{});
  }
};

/// The view would outlive the temporary. A search may take the temporary itself.
template <class Points>
  requires detail::EigenOwner<Points> ||
               (detail::EigenPointRange<Points> && !std::ranges::borrowed_range<Points>)
void view_points(const Points&& temporary) = delete;

/// Views an Eigen vector in each struct: `member_points(particles, &Particle::position)`.
template <std::ranges::contiguous_range Structs, detail::EigenPoint Position>
  requires std::ranges::borrowed_range<Structs>
auto member_points(Structs&& structs, Position std::ranges::range_value_t<Structs>::* position) {
  return detail::projected_points(structs, position);
}

/// A copy of Eigen's points in the context's memory.
template <PointSet Foreign>
  requires detail::EigenPointRange<Foreign> ||
           (detail::EigenDense<Foreign> && Foreign::IsVectorAtCompileTime == 0)
[[nodiscard]] Points<RealOf<Foreign>> upload(const Context& context, const Foreign& points) {
  return upload(context, view_points(points));
}

}  // namespace kith
