// Times each indexer beside the arithmetic that it replaces, on the host and on each device.
// The reported time is the indexer's, and `ratio` is its fastest run over the fastest by hand.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <numeric>
#include <vector>

#include "kith/indexing.hpp"
#include "support/harness.hpp"

namespace kith {
namespace {

constexpr Index steps = 256;
constexpr Index host_items = 1 << 12;
constexpr Index device_items = 1 << 20;  // enough to hide a GPU's launch

/// Each item chains calls of `offset_of`, each fed by the result before it, so that no call can be
/// hoisted or folded and the kernel does little else. Returns the seconds taken.
template <std::invocable<Index> OffsetOf>
double time_chains(Context& context, View<Index> ends, OffsetOf offset_of) {
  const auto start = std::chrono::steady_clock::now();
  for_each(context, static_cast<Index>(ends.size()), [=](Index item) {
    Index bits = item;
    for (Index step = 0; step < steps; ++step) {
      const Offset offset = offset_of(bits);
      bits = bits * 1664525U + static_cast<Index>(offset) + static_cast<Index>(offset >> 32);
    }
    ends[item] = bits;
  });
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The two kernels take turns, so that a change in the machine's load or clock affects both.
template <std::invocable<Index> ByHand, std::invocable<Index> WithKith>
void compare(benchmark::State& state, Context& context, ByHand by_hand, WithKith with_kith) {
  const Index items = context.is_host() ? host_items * context.threads() : device_items;
  Buffer<Index> expected(context, items);
  Buffer<Index> actual(context, items);
  double fastest_by_hand = std::numeric_limits<double>::infinity();
  double fastest = fastest_by_hand;
  while (state.KeepRunning()) {
    fastest_by_hand = std::min(fastest_by_hand, time_chains(context, expected.view(), by_hand));
    const double seconds = time_chains(context, actual.view(), with_kith);
    state.SetIterationTime(seconds);
    fastest = std::min(fastest, seconds);
  }
  if (download(actual) != download(expected)) state.SkipWithError("the two kernels disagree");
  state.counters["ratio"] = fastest / fastest_by_hand;
  state.SetItemsProcessed(state.iterations() * items * steps);
}

/// Hides a value from the optimiser, as if it had been read from a file.
template <Integer T>
T at_run_time(T value) {
  const volatile T hidden = value;
  return hidden;
}

/// One of four indices below 256.
constexpr Index byte(Index bits, int which) { return bits >> (8 * which) & 255; }

void rank2(benchmark::State& state, Context& context) {
  const auto b = at_run_time<Offset>(300);
  compare(
      state, context, [=](Index x) { return byte(x, 3) * b + byte(x, 2); },
      [at = Indexer(256, b)](Index x) { return at(byte(x, 3), byte(x, 2)); });
}

void rank3(benchmark::State& state, Context& context) {
  const auto b = at_run_time<Offset>(300);
  const auto c = at_run_time<Offset>(500);
  compare(
      state, context, [=](Index x) { return (byte(x, 3) * b + byte(x, 2)) * c + byte(x, 1); },
      [at = Indexer(256, b, c)](Index x) { return at(byte(x, 3), byte(x, 2), byte(x, 1)); });
}

void rank4_layout(benchmark::State& state, Context& context) {
  const auto b = at_run_time<Offset>(300);
  const auto c = at_run_time<Offset>(500);
  const auto d = at_run_time<Offset>(700);
  compare(
      state, context,
      [=](Index x) { return ((byte(x, 3) * b + byte(x, 2)) * c + byte(x, 1)) * d + byte(x, 0); },
      [at = SpecularRadiationLayout(256, b, c, d)](Index x) {
        return at(byte(x, 3), byte(x, 2), byte(x, 1), byte(x, 0));
      });
}

void rank2_checked(benchmark::State& state, Context& context) {
  const auto a = at_run_time<Offset>(255);
  const auto b = at_run_time<Offset>(254);
  compare(
      state, context,
      [=](Index x) { return byte(x, 3) < a && byte(x, 2) < b ? byte(x, 3) * b + byte(x, 2) : 1; },
      [at = Indexer(a, b)](Index x) { return at.checked(byte(x, 3), byte(x, 2)).value_or(1); });
}

void sparse_ids(benchmark::State& state, Context& context) {
  std::vector<ObjectId> ids(at_run_time(250));
  std::iota(ids.rbegin(), ids.rend(), 3);
  const IdTable table(context, ids);
  const IdMap map = table.view();
  compare(
      state, context,
      [positions = map.positions().data(), entries = map.positions().size(),
       count = map.count()](Index x) {
        const Index id = byte(x, 3);
        return id < entries && positions[id] < count ? positions[id] : 1;
      },
      [=](Index x) { return map.position_of(byte(x, 3)).value_or(1); });
}

void tiled_pixels(benchmark::State& state, Context& context) {
  const Pixel tile{at_run_time(512U), at_run_time(256U)};
  const Resolution image{at_run_time(1920U), 1080};
  compare(
      state, context,
      [=](Index x) { return Offset{tile.y + byte(x, 2)} * image.width + (tile.x + byte(x, 3)); },
      [=](Index x) { return flat_index({byte(x, 1), byte(x, 3), byte(x, 2)}, tile, image); });
}

void subpatches(benchmark::State& state, Context& context) {
  const Index base = at_run_time(100U);
  const Index columns = at_run_time(300U);
  compare(
      state, context, [=](Index x) { return base + byte(x, 2) * columns + byte(x, 3); },
      [id = Subpatches(base, columns, 256)](Index x) { return id(byte(x, 3), byte(x, 2)); });
}

void subpatches_checked(benchmark::State& state, Context& context) {
  const Index base = at_run_time(100U);
  const Index columns = at_run_time(255U);
  const Index rows = at_run_time(254U);
  compare(
      state, context,
      [=](Index x) {
        return byte(x, 3) < columns && byte(x, 2) < rows ? base + byte(x, 2) * columns + byte(x, 3)
                                                         : 1;
      },
      [id = Subpatches(base, columns, rows)](Index x) {
        return id.checked(byte(x, 3), byte(x, 2)).value_or(1);
      });
}

}  // namespace
}  // namespace kith

void kith::benchmarks::add_benchmarks() {
  add_on_every_target("rank2", rank2);
  add_on_every_target("rank3", rank3);
  add_on_every_target("rank4_layout", rank4_layout);
  add_on_every_target("rank2_checked", rank2_checked);
  add_on_every_target("sparse_ids", sparse_ids);
  add_on_every_target("tiled_pixels", tiled_pixels);
  add_on_every_target("subpatches", subpatches);
  add_on_every_target("subpatches_checked", subpatches_checked);
}
