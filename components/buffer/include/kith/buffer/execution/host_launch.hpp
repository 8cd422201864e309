// Spreads a range of work over the host's threads. The OpenMP loop is compiled into the library,
// so a caller's file needs no OpenMP flags to run on the host.
#pragma once

#include "kith/buffer/execution/context.hpp"

namespace kith::detail {

using RangeFunction = void (*)(const void* closure, std::size_t first, std::size_t last);

/// Calls `function` on pieces of [0, count), in any order, each at least `grain` long or the last.
KITH_API void run_ranges(int threads, std::size_t count, std::size_t grain, RangeFunction function,
                         const void* closure);

template <std::invocable<std::size_t> Body>
void for_each_on_host(const Context& context, std::size_t count, std::size_t grain,
                      const Body& body) {
  const RangeFunction function = [](const void* closure, std::size_t first, std::size_t last) {
    const Body local = *static_cast<const Body*>(closure);  // so that stores cannot alias it
    for (std::size_t i = first; i < last; ++i) local(i);
  };
  run_ranges(context.threads(), count, grain, function, &body);
}

}  // namespace kith::detail
