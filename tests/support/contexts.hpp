// The targets that every test body runs on.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/execution/errors.hpp"

namespace kith::testing {

/// The host on one thread with one lane, on three threads at each SIMD level, and the first device.
/// With KITH_TEST_NEEDS_DEVICE set in the environment, a missing device is a failure.
inline std::vector<Context>& contexts() {
  static std::vector<Context> all = [] {
    std::vector<Context> made;
    for (const Simd level : available_simd())
      made.emplace_back(ContextOptions{
          .device = Device::host(), .threads = level == Simd::none ? 1 : 3, .simd = level});
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
    if (!default_device().is_host() || std::getenv("KITH_TEST_NEEDS_DEVICE") != nullptr)
      made.emplace_back(ContextOptions{.device = Device::number(0)});
    return made;
  }();
  return all;
}

inline std::string name_of(const Context& context) {
  return context.is_host()
             ? describe("host, ", context.threads(), " threads, ", kith::name_of(context.simd()))
             : describe("device ", context.device().name());
}

/// Calls `body(context)` for each context, and names the context in any failure.
template <std::invocable<Context&> Body>
void on_every_target(const Body& body) {
  for (Context& context : contexts()) {
    SCOPED_TRACE(name_of(context));
    body(context);
  }
}

}  // namespace kith::testing
