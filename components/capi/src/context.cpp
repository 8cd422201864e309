#include "context.hpp"

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/memory/caller_memory.hpp"
#include "runtime.hpp"

namespace kith::capi {
namespace {

ContextOptions context_options(const kith_context_options& given) {
  checked(given.place, "options.place", KITH_ANYWHERE, KITH_ON_DEVICE);
  checked(given.first_index, "options.first_index", 0, 1);
  checked(given.memory_limit, "options.memory_limit", 0, INT64_MAX);
  if (given.device != 0 && given.place != KITH_ON_DEVICE)
    refuse("options.device is ", given.device, ", but options.place is not KITH_ON_DEVICE");
  ContextOptions options{.threads = given.threads != 0 ? given.threads : callers_threads()};
  if (given.place == KITH_ON_HOST) options.device = Device::host();
  if (given.place == KITH_ON_DEVICE) options.device = Device::number(given.device);
  if (given.memory_limit != 0) options.memory_limit = given.memory_limit;
  return options;
}

}  // namespace

View<std::byte> locate_bytes(const Context& context, const void* array, std::size_t bytes,
                             std::size_t alignment, int memory, std::string_view name) {
  if (memory < KITH_HOST || memory > KITH_MAPPED)
    refuse("the memory of '", name, "' is ", memory,
           "; it must be KITH_HOST, KITH_DEVICE or KITH_MAPPED");
  if (bytes == 0) return {};
  if (array == nullptr) refuse("'", name, "' is null");
  if (reinterpret_cast<std::uintptr_t>(array) % alignment != 0)
    refuse("'", name, "' is not aligned to ", alignment, " bytes");
  const View<std::byte> given(static_cast<std::byte*>(const_cast<void*>(array)), bytes);
  if (memory == KITH_HOST) return given;
  if (memory == KITH_DEVICE) return device_view(context, given.data(), bytes);
  // Even on the host, since another runtime may hold newer values on a device of its own.
  check_one_runtime();
  try {
    return mapped_view(context, given);
  } catch (const std::invalid_argument&) {
    refuse("the ", bytes, " bytes of '", name, "' are not all mapped to device ",
           context.device().name());
  }
}

}  // namespace kith::capi

using namespace kith;
using namespace kith::capi;

kith_status kith_create_context(const kith_context_options* options, kith_context** context) {
  return guarded(__func__, 0, [&] {
    required(context, "context") = nullptr;
    kith_context_options chosen = options != nullptr ? *options : kith_context_options{};
    const auto shared = std::make_shared<Context>(context_options(chosen));
    chosen.place = shared->is_host() ? KITH_ON_HOST : KITH_ON_DEVICE;
    chosen.device = shared->device().id();
    chosen.threads = shared->threads();
    *context = new kith_context{shared, chosen};
  });
}

kith_status kith_describe_context(const kith_context* context, kith_context_options* options) {
  return with_context(__func__, context,
                      [&](Context&) { required(options, "options") = context->options; });
}

void kith_destroy_context(kith_context* context) { delete context; }

kith_status kith_allocate(kith_context* context, int64_t bytes, void** memory) {
  return with_context(__func__, context, [&](const Context& own) {
    required(memory, "memory") = nullptr;
    if (checked(bytes, "bytes", 0, INT64_MAX) == 0) return;
    Buffer<std::byte> block(own, bytes);
    void* const address = block.data();
    context->allocations.emplace(address, std::move(block));
    *memory = address;
  });
}

kith_status kith_free(kith_context* context, void* memory) {
  return with_context(__func__, context, [&](Context&) {
    if (memory != nullptr && context->allocations.erase(memory) == 0)
      refuse("'memory' is not from this context's kith_allocate, or is free already");
  });
}

kith_status kith_copy(kith_context* context, void* to, int to_memory, const void* from,
                      int from_memory, int64_t bytes) {
  return with_context(__func__, context, [&](const Context& own) {
    checked(bytes, "bytes", 0, most_elements);
    const auto source = locate_bytes(own, from, bytes, 1, from_memory, "from");
    const auto target = locate_bytes(own, to, bytes, 1, to_memory, "to");
    detail::check_disjoint("copy", {"from", source}, {"to", target});
    transfer(source, target);
  });
}
