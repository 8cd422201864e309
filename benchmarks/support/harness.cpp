#include "support/harness.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace kith::benchmarks {

void add_peer(const std::string& name, const std::string& peer,
              const std::function<void(benchmark::State&)>& body) {
  benchmark::RegisterBenchmark((name + "/" + peer).c_str(), body)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void add_on_every_target(const std::string& name,
                         const std::function<void(benchmark::State&, Context&)>& body) {
  const auto add = [&](const std::string& target, const ContextOptions& options) {
    add_peer(name, target, [=](benchmark::State& state) {
      Context context(options);
      body(state, context);
    });
  };
  static const std::vector<DeviceInfo> devices = available_devices();
  add("core", {.device = Device::host(), .threads = 1});
  for (const DeviceInfo& info : devices)
    add(info.device.is_host() ? "host" : "device" + info.device.name(), {.device = info.device});
}

void measure(benchmark::State& state, const std::function<void()>& work, int warm_ups,
             const std::function<void()>& prepare) {
  const auto seconds_for_one_call = [&] {
    if (prepare) prepare();
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  for (int call = 0; call < warm_ups; ++call) seconds_for_one_call();
  std::vector<double> seconds;
  while (state.KeepRunning()) state.SetIterationTime(seconds.emplace_back(seconds_for_one_call()));
  std::ranges::sort(seconds);
  state.counters["median_ms"] = 1e3 * seconds[seconds.size() / 2];
}

}  // namespace kith::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  kith::benchmarks::add_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
