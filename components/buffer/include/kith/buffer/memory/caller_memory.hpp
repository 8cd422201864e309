// Views of device memory that the caller owns.
#pragma once

#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/memory/view.hpp"

namespace kith {
namespace detail {

KITH_API void* mapped_address(Device device, View<const std::byte> on_host);

}  // namespace detail

/// Views `count` elements on the context's device, such as those from omp_target_alloc or
/// cudaMalloc. Work that the caller has queued on them must be finished before kith uses them.
template <Portable T>
View<T> device_view(const Context& context, T* data, std::size_t count) {
  return {data, count, context.device()};
}

/// Views the copy of a host array that an OpenMP `map` clause has put on the context's device, for
/// as long as the mapping lasts. Throws std::invalid_argument unless the whole array is mapped.
/// A host context views the array itself.
template <Viewable Values>
auto mapped_view(const Context& context, Values&& values) {
  const auto view = view_of(values);
  void* const address =
      detail::mapped_address(context.device(), detail::view_as<const std::byte>(view));
  return device_view(context, static_cast<decltype(view.data())>(address), view.size());
}

}  // namespace kith
