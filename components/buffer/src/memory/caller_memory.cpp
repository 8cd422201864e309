#include "kith/buffer/memory/caller_memory.hpp"

#include "../execution/mapping.hpp"
#include "kith/buffer/execution/errors.hpp"

namespace kith::detail {

void* mapped_address(Device device, View<const std::byte> on_host) {
  if (!on_host.location().is_host())
    throw std::invalid_argument(describe("kith::mapped_view: 'values' is on device ",
                                         on_host.location().name(), ", not on the host"));
  if (device.is_host() || on_host.empty()) return const_cast<std::byte*>(on_host.data());
  std::byte* const first = find_mapping(device, on_host.begin());
  if (first == nullptr || find_mapping(device, on_host.end() - 1) != first + (on_host.size() - 1))
    throw std::invalid_argument(describe("kith::mapped_view: the ", on_host.size(),
                                         " bytes of 'values' are not all mapped to device ",
                                         device.name()));
  return first;
}

}  // namespace kith::detail
