#include "support/harness.hpp"

#include <chrono>
#include <ctime>

#include "kith/buffer/execution/errors.hpp"
#include "support/median.hpp"

namespace kith::benchmarks {
namespace {

double thread_seconds() {
  std::timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// Adds the compiler and the devices to the head of the output.
void describe_build() {
#ifdef __clang__
  benchmark::AddCustomContext("compiler", describe("clang ", __clang_major__));
#else
  benchmark::AddCustomContext("compiler", describe("g++ ", __GNUC__));
#endif
  benchmark::AddCustomContext("simd", std::string(name_of(available_simd().back())));
  for (const DeviceInfo& info : available_devices())
    if (!info.device.is_host())
      benchmark::AddCustomContext("device" + info.device.name(), info.description);
}

}  // namespace

benchmark::internal::Benchmark* add_peer(const std::string& name, const std::string& peer,
                                         const std::function<void(benchmark::State&)>& body) {
  return benchmark::RegisterBenchmark((name + "/" + peer).c_str(), body)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

benchmark::internal::Benchmark* add_on(const Target& target, const std::string& name,
                                       const TargetBody& body) {
  return add_peer(name, target.name, [=](benchmark::State& state) {
    Context context(target.options);
    body(state, context);
  });
}

const std::vector<Target>& every_target() {
  static const std::vector<Target> targets = [] {
    std::vector<Target> all{{"core", {.device = Device::host(), .threads = 1}}};
    for (const DeviceInfo& info : available_devices())
      all.push_back({info.device.is_host() ? "host" : "device" + info.device.name(),
                     {.device = info.device}});
    return all;
  }();
  return targets;
}

void add_on_every_target(const std::string& name, const TargetBody& body) {
  for (const Target& target : every_target()) add_on(target, name, body);
}

Seconds time_call(const std::function<void()>& work) {
  const double thread_start = thread_seconds();
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  return {wall.count(), thread_seconds() - thread_start};
}

void report_medians(benchmark::State& state, const std::vector<Seconds>& calls) {
  state.counters["median_ms"] = 1e3 * median(calls, &Seconds::wall);
  state.counters["thread_ms"] = 1e3 * median(calls, &Seconds::thread);
}

void measure(benchmark::State& state, const std::function<void()>& work, int warm_ups,
             const std::function<void()>& prepare) {
  const auto one_call = [&] {
    if (prepare) prepare();
    return time_call(work);
  };
  for (int call = 0; call < warm_ups; ++call) one_call();
  std::vector<Seconds> calls;
  while (state.KeepRunning()) state.SetIterationTime(calls.emplace_back(one_call()).wall);
  report_medians(state, calls);
}

}  // namespace kith::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  kith::benchmarks::describe_build();
  kith::benchmarks::add_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
