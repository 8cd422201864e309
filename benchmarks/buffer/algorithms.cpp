// Each call is timed until its result is complete. Rates count each input and output byte once.
#include "kith/buffer.hpp"
#include "support/bandwidth.hpp"

#ifdef KITH_HAS_CUB
#include "buffer/cub_peer.hpp"
#endif

namespace kith::benchmarks {
namespace {

template <Portable T>
Buffer<T> random_bytes(Context& context, std::size_t count) {
  return generate(context, count, [](std::size_t i) { return static_cast<T>(scramble(i) % 256); });
}

/// Times `work(context, in, out)` on two equal arrays of T.
template <Portable T, std::invocable<Context&, View<const T>, View<T>> Work>
void add(const std::string& job, std::size_t count, std::size_t bytes_per_item, Work work) {
  add_on_every_target(describe(job, "/", count), [=](benchmark::State& state, Context& context) {
    const Buffer<T> in = random_bytes<T>(context, count);
    Buffer<T> out = random_bytes<T>(context, count);
    measure_rate(state, count * bytes_per_item, [&] { work(context, in.view(), out.view()); });
  });
}

void add_cuda_peers([[maybe_unused]] Index count) {
#ifdef KITH_HAS_CUB
  if (default_device().is_host()) return;
  const auto add_cuda = [count](const std::string& job, bool is_scan) {
    add_peer(describe(job, "/", count), "cuda", [=](benchmark::State& state) {
      Context context;
      const auto in = random_bytes<Index>(context, count);
      Buffer<Index> out(context, count);
      std::size_t bytes = 0;
      cub_exclusive_sum(nullptr, bytes, in.data(), out.data(), count);
      Buffer<std::byte> scratch(context, bytes);
      measure_rate(state, std::size_t{8} * count, [&] {
        if (is_scan)
          cub_exclusive_sum(scratch.data(), bytes, in.data(), out.data(), count);
        else
          cuda_copy(in.data(), out.data(), count * sizeof(Index));
      });
    });
  };
  add_cuda("copy-u32", false);
  add_cuda("exclusive-sum-u32", true);
#endif
}

/// Indices that are shuffled within each `window` of elements, a power of two that divides `count`.
template <Portable T>
void add_moves(const std::string& type, std::size_t count, Index window) {
  for (const bool is_gather : {true, false})
    add_on_every_target(
        describe(is_gather ? "gather-" : "scatter-", type, "-window-", window, "/", count),
        [=](benchmark::State& state, Context& context) {
          const auto from = generate(context, count, [](std::size_t i) { return T{scramble(i)}; });
          const auto indices = generate(context, count, [window](std::size_t i) {
            return static_cast<Index>(i / window * window +
                                      (i * 0x9E3779B1 + scramble(i / window)) % window);
          });
          Buffer<T> to(context, count);
          measure_rate(state, count * (2 * sizeof(T) + sizeof(Index)), [&] {
            is_gather ? gather(context, from, indices, to) : scatter(context, from, indices, to);
          });
        });
}

void add_size(Index count) {
  using benchmark::DoNotOptimize;
  const auto scan = [](Context& context, auto in, auto out) { exclusive_scan(context, in, out); };
  const auto total = [](Context& context, auto in, auto) { DoNotOptimize(sum(context, in)); };
  const auto same = [](Context& context, auto in, auto out) {
    DoNotOptimize(equal(context, in, out));
  };
  add<Index>("copy-u32", count, 8,
             [](Context& context, auto in, auto out) { copy(context, in, out); });
  add<Index>("fill-u32", count, 4, [](Context& context, auto, auto out) { fill(context, out, 7); });
  add<Index>("exclusive-sum-u32", count, 8, scan);
  add_cuda_peers(count);
  add<Index>("inclusive-sum-u32", count, 8,
             [](Context& context, auto in, auto out) { inclusive_scan(context, in, out); });
  add<float>("exclusive-sum-f32", count, 8, scan);
  add<double>("exclusive-sum-f64", count, 16, scan);
  add<Index>("row-offsets", count, 12,
             [](Context& context, auto in, auto) { DoNotOptimize(row_offsets(context, in)); });
  add<Index>("sum-u32", count, 4, total);
  add<float>("sum-f32", count, 4, total);
  add<float>("min-max-f32", count, 4,
             [](Context& context, auto in, auto) { DoNotOptimize(min_max(context, in)); });
  add<Index>("equal-u32", count, 8, same);
  add<float>("equal-f32", count, 8, same);
  add<Index>("compact-half-u32", count, 6, [](Context& context, auto in, auto) {
    DoNotOptimize(compact(context, in, [](Index value) { return value < 128; }));
  });
  add<Index>("histogram-256", count, 4,
             [](Context& context, auto in, auto) { DoNotOptimize(histogram(context, in, 256)); });
}

}  // namespace

void add_benchmarks() {
  for (const Index count : {10000, 1000000, 16000000, 128000000}) add_size(count);
  constexpr Index large = Index{1} << 26;
  for (const Index window : {Index{1}, Index{256}, large}) {
    add_moves<Index>("u32", large, window);
    add_moves<std::array<Index, 3>>("12-bytes", large, window);
    add_moves<std::array<Index, 4>>("16-bytes", large, window);
  }
}

}  // namespace kith::benchmarks
