// The operators that scans and reductions take.
#pragma once

#include <functional>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// An associative operator on T. It need not be commutative: the earlier value is on the left.
template <class Combine, class T>
concept Operator =
    Portable<Combine> && Portable<T> && std::is_invocable_r_v<T, const Combine&, T, T>;

/// Marks an operator whose result has the same bits in any order and grouping, as a minimum of
/// integers does and a sum of floats does not. It then reduces faster.
template <Portable Combine>
struct AnyOrder {
  Combine combine;

  template <Portable T>
  KITH_INLINE constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(combine(a, b));
  }
};

template <Portable Combine>
AnyOrder(Combine) -> AnyOrder<Combine>;

namespace detail {

template <class Combine, class T>
concept Addition = std::same_as<Combine, std::plus<T>> || std::same_as<Combine, std::plus<>>;

template <class Combine, class T>
inline constexpr bool is_any_order = std::integral<T> && Addition<Combine, T>;
template <class Combine, class T>
inline constexpr bool is_any_order<AnyOrder<Combine>, T> = true;

/// Whether grouping cannot change a bit of the result. A type with no floating-point part does not
/// round.
template <class Combine, class T>
inline constexpr bool is_any_grouping =
    is_any_order<Combine, T> || std::has_unique_object_representations_v<T>;

/// The numbers whose sums and extremes are compiled into the library.
template <class T>
concept CompiledNumber =
    Precision<T> || std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t> ||
    std::same_as<T, std::int64_t> || std::same_as<T, std::uint64_t>;

/// The type in which those sums are taken. Signed integers wrap, as unsigned ones do.
template <CompiledNumber T>
using SumOf = typename std::conditional_t<std::integral<T>, std::make_unsigned<T>,
                                          std::type_identity<T>>::type;

}  // namespace detail
}  // namespace kith
