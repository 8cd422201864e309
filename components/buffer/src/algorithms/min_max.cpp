#include "kith/buffer/algorithms/min_max.hpp"

#include <cmath>
#include <limits>

#include "kith/buffer/algorithms/reduce.hpp"

namespace kith::detail {
namespace {

/// Turns the bits of a floating-point number into an integer of the same order, and back. NaNs lie
/// beyond the infinities.
template <std::signed_integral Bits>
constexpr Bits flip_negatives(Bits bits) {
  return bits < 0 ? bits ^ std::numeric_limits<Bits>::max() : bits;
}

template <Loader Load>
MinMax<LoadedBy<Load>> integer_min_max(Context& context, std::size_t count, Load load) {
  using Limits = std::numeric_limits<LoadedBy<Load>>;
  using Result = MinMax<LoadedBy<Load>>;
  return transform_reduce(
      context, count, Result{Limits::max(), Limits::min()},
      [load](std::size_t i) { return Result{load(i), load(i)}; },
      AnyOrder{[](const Result& a, const Result& b) KITH_INLINE_LAMBDA {
        return Result{b.min < a.min ? b.min : a.min, b.max > a.max ? b.max : a.max};
      }});
}

}  // namespace

template <CompiledNumber T>
MinMax<T> compiled_min_max(Context& context, View<const T> values) {
  if (values.empty()) throw std::invalid_argument("kith::min_max: 'values' is empty");
  const auto in = stage_input(context, values, "values");
  if constexpr (std::integral<T>) {
    return integer_min_max(context, in.size(),
                           [value = in.data()](std::size_t i) { return value[i]; });
  } else {
    const auto keys = integer_min_max(context, in.size(), [value = in.data()](std::size_t i) {
      return flip_negatives(std::bit_cast<SignedBits<T>>(value[i]));
    });
    const auto min = std::bit_cast<T>(flip_negatives(keys.min));
    const auto max = std::bit_cast<T>(flip_negatives(keys.max));
    constexpr T nan = std::numeric_limits<T>::quiet_NaN();
    return std::isunordered(min, max) ? MinMax<T>{nan, nan} : MinMax<T>{min, max};
  }
}

template MinMax<std::int32_t> compiled_min_max(Context&, View<const std::int32_t>);
template MinMax<std::uint32_t> compiled_min_max(Context&, View<const std::uint32_t>);
template MinMax<std::int64_t> compiled_min_max(Context&, View<const std::int64_t>);
template MinMax<std::uint64_t> compiled_min_max(Context&, View<const std::uint64_t>);
template MinMax<float> compiled_min_max(Context&, View<const float>);
template MinMax<double> compiled_min_max(Context&, View<const double>);

}  // namespace kith::detail
