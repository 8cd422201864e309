#include "kith/buffer/algorithms/prefix_sums.hpp"
#include "kith/buffer/algorithms/reduce.hpp"

namespace kith::detail {

template <CompiledNumber T>
T compiled_sum(Context& context, View<const T> values) {
  return reduce(context, values, T{});
}

template <bool inclusive, CompiledNumber T>
T compiled_prefix_sums(Context& context, View<const T> in, View<T> out) {
  return scan_array<inclusive>(context, in, out, T{}, std::plus<T>{});
}

#define KITH_COMPILE_SUMS(T)                                                \
  template T compiled_sum(Context&, View<const T>);                         \
  template T compiled_prefix_sums<false>(Context&, View<const T>, View<T>); \
  template T compiled_prefix_sums<true>(Context&, View<const T>, View<T>)

KITH_COMPILE_SUMS(std::uint32_t);
KITH_COMPILE_SUMS(std::uint64_t);
KITH_COMPILE_SUMS(float);
KITH_COMPILE_SUMS(double);

}  // namespace kith::detail
