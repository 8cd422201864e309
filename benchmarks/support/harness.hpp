// Runs one benchmark body on every target in the binary. Names end in the target or the peer, which
// performance.py turns into a column.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "kith/buffer/execution/context.hpp"

namespace kith::benchmarks {

/// Each benchmark program defines this. It is called from main, since devices can be listed only
/// once the offload runtime has started.
void add_benchmarks();

struct Target {
  std::string name;
  ContextOptions options;
};

using TargetBody = std::function<void(benchmark::State&, Context&)>;

/// `core` (one thread), `host` (all threads) and `deviceN` for each device.
const std::vector<Target>& every_target();

/// Adds `name/target`, whose body gets a new context.
benchmark::internal::Benchmark* add_on(const Target& target, const std::string& name,
                                       const TargetBody& body);

void add_on_every_target(const std::string& name, const TargetBody& body);

/// Adds `name/peer`.
benchmark::internal::Benchmark* add_peer(const std::string& name, const std::string& peer,
                                         const std::function<void(benchmark::State&)>& body);

struct Seconds {
  double wall;
  double thread;  // the calling thread's CPU time, which other programs disturb less
};

Seconds time_call(const std::function<void()>& work);

/// Sets the counters `median_ms` and `thread_ms`.
void report_medians(benchmark::State& state, const std::vector<Seconds>& calls);

/// Times `work`, after `warm_ups` calls that fill pools and caches, and reports the medians.
/// `prepare` runs untimed before each call.
void measure(benchmark::State& state, const std::function<void()>& work, int warm_ups = 2,
             const std::function<void()>& prepare = {});

}  // namespace kith::benchmarks
