// Runs one benchmark body on every target in the binary. Names end in the target or the peer, which
// compare.py turns into a column.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "kith/buffer/execution/context.hpp"

namespace kith::benchmarks {

/// Each benchmark program defines this. It is called from main, since devices can be listed only
/// once the offload runtime has started.
void add_benchmarks();

/// Adds `name/core` (one thread), `name/host` (all threads) and `name/deviceN` for each device.
void add_on_every_target(const std::string& name,
                         const std::function<void(benchmark::State&, Context&)>& body);

/// Adds `name/peer`.
void add_peer(const std::string& name, const std::string& peer,
              const std::function<void(benchmark::State&)>& body);

/// Times `work`, after `warm_ups` calls that fill pools and caches, and reports the counter
/// `median_ms`. `prepare` runs untimed before each call.
void measure(benchmark::State& state, const std::function<void()>& work, int warm_ups = 2,
             const std::function<void()>& prepare = {});

}  // namespace kith::benchmarks
