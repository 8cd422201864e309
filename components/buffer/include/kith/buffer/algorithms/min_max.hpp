// The least and greatest of an array.
#pragma once

#include "kith/buffer/algorithms/operators.hpp"
#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/memory/view.hpp"

namespace kith {

template <Portable T>
struct MinMax {
  T min;
  T max;
};

namespace detail {

template <CompiledNumber T>
KITH_API MinMax<T> compiled_min_max(Context& context, View<const T> values);

}  // namespace detail

/// For 32- and 64-bit numbers. -0 counts as less than +0, and any NaN makes both results NaN.
/// An empty array throws std::invalid_argument.
template <Viewable Values>
  requires detail::CompiledNumber<ElementOf<Values>>
[[nodiscard]] MinMax<ElementOf<Values>> min_max(Context& context, const Values& values) {
  return detail::compiled_min_max<ElementOf<Values>>(context, view_of(values));
}

}  // namespace kith
