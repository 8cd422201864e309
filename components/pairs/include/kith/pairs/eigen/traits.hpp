// What the type of an Eigen object says about its memory.
#pragma once

#include <Eigen/Core>
#include <type_traits>

namespace kith::detail {

template <class Derived>
void takes_dense(const Eigen::DenseBase<Derived>&);
template <class Derived>
void takes_plain(const Eigen::PlainObjectBase<Derived>&);
template <class Plain, int options, class Stride>
void takes_const_ref(const Eigen::Ref<const Plain, options, Stride>&);

/// A dense matrix, array or expression, or a class derived from one.
template <class T>
concept EigenDense = requires(const T& matrix) { takes_dense(matrix); };

/// Its coefficients lie in memory at fixed strides: a matrix, a map, or a block or transpose of
/// one.
template <class T>
concept EigenStored = EigenDense<T> && (T::Flags & Eigen::DirectAccessBit) != 0;

/// A Matrix or an Array.
template <class T>
concept EigenPlain = requires(const T& matrix) { takes_plain(matrix); };

/// Its coefficients may die with it. A Ref to const holds a copy of what it cannot point to.
template <class T>
concept EigenOwner = EigenPlain<T> || requires(const T& matrix) { takes_const_ref(matrix); };

/// For a forwarded argument: a view of it can outlive the statement.
template <class T>
concept EigenLasting = EigenDense<T> && (std::is_lvalue_reference_v<T> || !EigenOwner<T>);

constexpr bool is_two_or_three(int size) { return size == 2 || size == 3; }

}  // namespace kith::detail
