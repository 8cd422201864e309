// Each sort is timed until its result is complete, with its input rewritten before every call.
#include "sorting/keys.hpp"
#include "support/harness.hpp"

#ifdef KITH_HAS_CUB
#include "sorting/cub_peer.hpp"
#endif
#if defined(KITH_HAS_VQSORT) && !defined(KITH_GPU_PASS)
#include <hwy/contrib/sort/vqsort.h>
#endif

namespace kith::benchmarks {
namespace {

constexpr int warm_ups = 2;

/// Times `sort(context, keys, values)` on every target.
template <std::unsigned_integral Key, std::invocable<Context&, View<Key>, View<Index>> Sort>
void add_sort(const std::string& name, Keys<Key> input, Sort sort) {
  add_on_every_target(name, [=](benchmark::State& state, Context& context) {
    Buffer<Key> keys(context, input.count);
    Buffer<Index> values(context, input.count);
    measure(
        state, [&] { sort(context, keys.view(), values.view()); }, warm_ups,
        [&] { input.write(context, keys.data(), values.data()); });
  });
}

template <std::unsigned_integral Key>
void add_cub([[maybe_unused]] const std::string& name, [[maybe_unused]] Keys<Key> input) {
#ifdef KITH_HAS_CUB
  if (default_device().is_host()) return;
  add_peer(name, "cub", [=](benchmark::State& state) {
    Context context;
    Buffer<Key> keys(context, std::size_t{2} * input.count);
    Buffer<Index> values(context, keys.size());
    std::size_t bytes = 0;
    const auto sort = [&](void* scratch) {
      cub_sort_pairs(scratch, bytes, keys.data(), values.data(), input.count, input.bits);
    };
    sort(nullptr);
    Buffer<unsigned char> scratch(context, bytes);
    measure(
        state, [&] { sort(scratch.data()); }, warm_ups,
        [&] { input.write(context, keys.data(), values.data()); });
  });
#endif
}

/// vqsort is given pairs already packed, and is not stable.
template <std::unsigned_integral Key>
void add_vqsort([[maybe_unused]] const std::string& name, [[maybe_unused]] Keys<Key> input) {
#if defined(KITH_HAS_VQSORT) && !defined(KITH_GPU_PASS)
  add_peer(name, "vqsort", [=](benchmark::State& state) {
    using Pair = std::conditional_t<sizeof(Key) == 4, hwy::K32V32, hwy::K64V64>;
    const Context context({.device = Device::host()});
    Buffer<Pair> pairs(context, input.count);
    const hwy::Sorter sorter;
    measure(
        state, [&] { sorter(pairs.data(), pairs.size(), hwy::SortAscending{}); }, warm_ups,
        [&] {
          for (Index i = 0; i < input.count; ++i) pairs.data()[i] = {.value = i, .key = input[i]};
        });
  });
#endif
}

template <std::unsigned_integral Key>
void add_pairs(Keys<Key> input) {
  const std::string name = "pairs-" + input.name();
  add_sort(name, input, [=](Context& context, View<Key> keys, View<Index> values) {
    sort_by_key(context, keys, values, {.end_bit = input.bits});
  });
  add_cub(name, input);
  add_vqsort(name, input);
}

template <std::unsigned_integral Key>
void add_sizes_and_spreads() {
  for (const Index count : {10000, 100000, 1000000, 16000000, 128000000})
    add_pairs(Keys<Key>{count});
  for (const Index count : {1000000, 16000000})
    for (const Spread spread : {Spread::sorted, Spread::reversed, Spread::equal, Spread::few})
      add_pairs(Keys<Key>{count, spread});
}

void add_segments(Keys<Index> input, Index length) {
  const std::string name = describe("segments-of-", length, "-", input.name());
  add_on_every_target(name, [=](benchmark::State& state, Context& context) {
    Buffer<Index> keys(context, input.count);
    Buffer<Index> values(context, input.count);
    Buffer<Offset> offsets(context, divide_rounding_up(input.count, length) + 1);
    for_each(context, offsets.size(), [=, offset = offsets.data()](std::size_t i) {
      offset[i] = std::min<Offset>(i * length, input.count);
    });
    measure(
        state, [&] { sort_segments_by_key(context, offsets, keys, values); }, warm_ups,
        [&] { input.write(context, keys.data(), values.data()); });
  });
}

/// The queries are the keys, in their random order.
void add_searches(Keys<Index> input) {
  add_on_every_target("bounds-" + input.name(), [=](benchmark::State& state, Context& context) {
    Buffer<Index> queries(context, input.count);
    input.write(context, queries.data(), Buffer<Index>(context, input.count).data());
    const auto sorted = sorted_with_order(context, queries).keys;
    measure(state, [&] { benchmark::DoNotOptimize(lower_bounds(context, sorted, queries)); });
  });
}

void add_other_forms(Index count) {
  using Words = View<Index>;
  const Keys<Index> input{count};
  const Keys<Index> short_keys{.count = count, .bits = 24};
  add_pairs(short_keys);
  add_sort("order-" + short_keys.name(), short_keys, [](Context& context, Words keys, Words) {
    benchmark::DoNotOptimize(sorted_with_order(context, keys, {.end_bit = 24}));
  });
  add_sort("keys-" + input.name(), input,
           [](Context& context, Words keys, Words) { sort_keys(context, keys); });
  add_sort("batcher-" + input.name(), input, [](Context& context, Words keys, Words values) {
    batcher_sort_by_key(context, keys, values);
  });
  for (const Index length : {12, 50, 150, 1000, 100000}) add_segments(input, length);
  add_searches(input);
}

}  // namespace

void add_benchmarks() {
  add_sizes_and_spreads<std::uint32_t>();
  add_sizes_and_spreads<std::uint64_t>();
  add_other_forms(1000000);
  add_other_forms(16000000);
}

}  // namespace kith::benchmarks
