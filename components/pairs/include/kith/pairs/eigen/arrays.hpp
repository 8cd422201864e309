// Eigen's vectors as kith's arrays, and kith's arrays as Eigen's maps. Nothing is copied.
#pragma once

#include "kith/buffer/execution/errors.hpp"
#include "kith/buffer/memory/view.hpp"
#include "kith/pairs/eigen/traits.hpp"

namespace kith {
namespace detail {

/// Its type promises that the coefficients are adjacent. Versions of Eigen that make it a
/// contiguous range need no adapter.
template <class T>
concept AdaptedVector = EigenStored<T> && T::IsVectorAtCompileTime != 0 &&
                        T::InnerStrideAtCompileTime == 1 && !std::ranges::contiguous_range<T>;

/// The matrix that has a column for each element of an array, or the vector that has an entry.
template <class Element>
struct MatrixOf {};
template <class T>
  requires std::is_arithmetic_v<T>
struct MatrixOf<T> : std::type_identity<Eigen::Matrix<T, Eigen::Dynamic, 1>> {};
template <class T, std::size_t size>
struct MatrixOf<std::array<T, size>>
    : std::type_identity<Eigen::Matrix<T, static_cast<int>(size), Eigen::Dynamic>> {};

}  // namespace detail

/// Lets a VectorXf, a segment or a column serve as radii, keys or any other array.
template <detail::AdaptedVector Vector>
struct ArrayAdapter<Vector> {
  template <class Self>
  static auto view(Self& vector) {
    return View<std::remove_pointer_t<decltype(vector.data())>>(
        vector.data(), static_cast<std::size_t>(vector.size()));
  }
};

/// Maps numbers as a vector, and arrays such as shifts or separations as the columns of a matrix.
/// They must be on the host.
template <Portable T, class Matrix = typename detail::MatrixOf<std::remove_const_t<T>>::type>
auto as_eigen(View<T> values) {
  if (!values.location().is_host())
    throw std::invalid_argument(describe("kith::as_eigen: 'values' is on device ",
                                         values.location().name(), "; bring it to the host first"));
  using Map = Eigen::Map<std::conditional_t<std::is_const_v<T>, const Matrix, Matrix>>;
  auto* const first = reinterpret_cast<typename Map::PointerType>(values.data());
  const auto count = static_cast<Eigen::Index>(values.size());
  if constexpr (std::is_arithmetic_v<T>)
    return Map(first, count);
  else
    return Map(first, Matrix::RowsAtCompileTime, count);
}

/// The same for a buffer or container, which must outlive the map.
template <class Values>
  requires std::is_lvalue_reference_v<Values> && Viewable<std::remove_reference_t<Values>> &&
           (!std::same_as<std::remove_cvref_t<Values>, decltype(view_of(std::declval<Values>()))>)
auto as_eigen(Values&& values) {
  return as_eigen(view_of(values));
}

}  // namespace kith
