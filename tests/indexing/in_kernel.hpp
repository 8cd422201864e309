// Evaluates small functions inside kernels.
#pragma once

#include <gmock/gmock.h>

#include "kith/indexing.hpp"
#include "support/contexts.hpp"

namespace kith::testing {

/// `function(i)` for each i in [0, count), computed on the context's device.
template <std::invocable<Index> Function>
auto tabulate(Context& context, Index count, Function function) {
  Buffer<std::invoke_result_t<Function, Index>> results(context, count);
  for_each(context, count, [=, out = results.data()](Index i) { out[i] = function(i); });
  return download(results);
}

/// `function(arguments...)`, computed on the context's device. The arguments arrive at run time, so
/// the compiler cannot work out the answer in the device's place.
template <Portable... Arguments, std::invocable<Arguments...> Function>
auto in_kernel(Context& context, Function function, Arguments... arguments) {
  return tabulate(context, 1, [=](Index) { return function(arguments...); }).front();
}

/// Calls an indexer's `checked` in a kernel.
template <Portable Mapping, Integer... Indices>
auto checked_in_kernel(Context& context, Mapping mapping, Indices... indices) {
  return in_kernel(context, [=](Indices... at) { return mapping.checked(at...); }, indices...);
}

/// Calls `Made::make` in a kernel.
template <Portable Made, Integer... Arguments>
std::optional<Made> make_in_kernel(Context& context, Arguments... arguments) {
  return in_kernel(context, [](Arguments... given) { return Made::make(given...); }, arguments...);
}

inline auto is_refused_with(const std::string& text) {
  return ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(text));
}

}  // namespace kith::testing
