// For work that memory bounds: inputs made in place, and a rate to set beside that of a copy.
#pragma once

#include "kith/buffer/algorithms/transform.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "support/harness.hpp"

namespace kith::benchmarks {

/// Well-mixed bits for position `i`.
constexpr std::uint32_t scramble(std::size_t i) {
  const std::uint64_t mixed = (i + 1) * 0x9E3779B97F4A7C15ULL;
  return static_cast<std::uint32_t>((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9ULL >> 32);
}

template <Loader Value>
Buffer<LoadedBy<Value>> generate(Context& context, std::size_t count, Value value) {
  Buffer<LoadedBy<Value>> values(context, count);
  transform(context, count, value,
            [out = values.data()](std::size_t i, const LoadedBy<Value>& item) { out[i] = item; });
  return values;
}

/// Times `work`, which must read and write `bytes` in all, and adds the counter `gb_per_s`.
inline void measure_rate(benchmark::State& state, std::size_t bytes,
                         const std::function<void()>& work) {
  measure(state, work);
  state.counters["gb_per_s"] = static_cast<double>(bytes) / state.counters["median_ms"] * 1e-6;
}

}  // namespace kith::benchmarks
