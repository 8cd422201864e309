// Raw memory on the host and on devices. Buffers, not callers, use this.
#pragma once

#include <cstddef>

#include "kith/buffer/execution/device.hpp"

namespace kith::detail {

/// A kind of memory: a device's own, or host memory that is pinned for that device.
struct MemorySpace {
  Device device;
  bool pinned_host = false;

  Device location() const { return pinned_host ? Device::host() : device; }
};

/// Returns memory aligned to at least 64 bytes on the host and on GPUs, or null if there is none.
KITH_API void* allocate_raw(MemorySpace space, std::size_t bytes);
KITH_API void release_raw(MemorySpace space, void* memory, std::size_t bytes);
/// The bytes that could be allocated and used now, within the limits set on this process.
KITH_API std::size_t free_bytes(MemorySpace space);

/// Throws DeviceError if the copy fails. The two ranges do not overlap.
KITH_API void copy_bytes(void* to, Device to_device, const void* from, Device from_device,
                         std::size_t bytes);

}  // namespace kith::detail
