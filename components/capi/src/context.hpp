// A context, and views of the caller's memory in it.
#pragma once

#include <map>

#include "kith/buffer/memory/staged.hpp"
#include "status.hpp"

struct kith_context {
  /// Lists share it, so that they may outlive this handle.
  std::shared_ptr<kith::Context> shared;
  kith_context_options options;
  std::map<void*, kith::Buffer<std::byte>> allocations = {};
};

namespace kith::capi {

/// No array is this long, and no product of it with an element's size overflows.
inline constexpr std::int64_t most_elements = std::int64_t{1} << 48;

template <std::invocable<Context&> Body>
kith_status with_context(std::string_view function, const kith_context* context,
                         const Body& body) noexcept {
  return guarded(function, context != nullptr ? context->options.first_index : 0,
                 [&] { body(*required(context, "context").shared); });
}

/// Where kernels or the host find an array that the caller says is in `memory`.
View<std::byte> locate_bytes(const Context& context, const void* array, std::size_t bytes,
                             std::size_t alignment, int memory, std::string_view name);

template <Portable T>
View<T> locate(const Context& context, T* array, std::size_t count, int memory,
               std::string_view name) {
  return detail::view_as<T>(
      locate_bytes(context, array, count * sizeof(T), alignof(T), memory, name));
}

}  // namespace kith::capi
