// Whether two arrays hold equal elements, by ==. So +0 equals -0, and NaN equals nothing, even
// where an array is compared with itself.
#pragma once

#include <optional>

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/algorithms/reduce.hpp"

namespace kith {

template <class A, class B>
concept ComparableArrays = Viewable<A> && Viewable<B> && std::same_as<ElementOf<A>, ElementOf<B>> &&
                           std::equality_comparable<ElementOf<A>>;

namespace detail {

template <class T>
struct ScalarOf : std::type_identity<T> {};
template <class T, std::size_t size>
struct ScalarOf<std::array<T, size>> : ScalarOf<T> {};

/// The arrays have one size and are in the context's memory.
KITH_API bool equal_bytes(Context& context, View<const std::byte> a, View<const std::byte> b);
template <Precision Real>
KITH_API bool equal_reals(Context& context, View<const Real> a, View<const Real> b);

inline namespace KITH_OFFLOAD_NAMESPACE {

template <Loader Differ>
bool none_differ(Context& context, std::size_t count, Differ differ) {
  return transform_reduce(context, count, Index{0}, differ, AnyOrder{std::bit_or<Index>{}}) == 0;
}

template <std::equality_comparable T>
bool equal_elements(Context& context, View<const T> a, View<const T> b) {
  return none_differ(context, a.size(),
                     [x = a.data(), y = b.data()](std::size_t i) { return !(x[i] == y[i]); });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Compares the first `count` elements. Throws std::invalid_argument if either array is shorter.
template <Viewable A, ComparableArrays<A> B>
[[nodiscard]] bool equal(Context& context, const A& a, const B& b, std::size_t count) {
  detail::check_holds("equal", {"a", view_of(a)}, count);
  detail::check_holds("equal", {"b", view_of(b)}, count);
  const auto x = stage_input(context, view_of(a).slice(0, count), "a");
  const auto y = stage_input(context, view_of(b).slice(0, count), "b");
  using Scalar = typename detail::ScalarOf<ElementOf<A>>::type;
  if constexpr (std::integral<Scalar>)
    return detail::equal_bytes(context, detail::view_as<const std::byte>(x.view()),
                               detail::view_as<const std::byte>(y.view()));
  else if constexpr (Precision<Scalar>)
    return detail::equal_reals(context, detail::view_as<const Scalar>(x.view()),
                               detail::view_as<const Scalar>(y.view()));
  else
    return detail::equal_elements(context, x.view(), y.view());
}

/// Compares whole arrays. Those of different sizes are unequal.
template <Viewable A, ComparableArrays<A> B>
[[nodiscard]] bool equal(Context& context, const A& a, const B& b) {
  return view_of(a).size() == view_of(b).size() && equal(context, a, b, view_of(a).size());
}

/// Two absent arrays are equal, and an absent one never equals a present one.
template <Viewable A, ComparableArrays<A> B>
[[nodiscard]] bool equal(Context& context, const std::optional<A>& a, const std::optional<B>& b) {
  return a && b ? equal(context, *a, *b) : !a && !b;
}

template <Viewable A, ComparableArrays<A> B>
[[nodiscard]] bool equal(Context& context, const std::optional<A>& a, const std::optional<B>& b,
                         std::size_t count) {
  return a && b ? equal(context, *a, *b, count) : !a && !b;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
