// OpenMP's table of the host memory that `map` clauses have put on devices.
#pragma once

#include <omp.h>

#include <cstddef>

#include "kith/buffer/execution/device.hpp"

namespace kith::detail {

/// The device's address for a byte of host memory, or null if it is not mapped.
inline std::byte* find_mapping([[maybe_unused]] Device device,
                               [[maybe_unused]] const std::byte* on_host) {
#ifdef KITH_OFFLOAD
  return static_cast<std::byte*>(omp_get_mapped_ptr(on_host, device.id()));
#else
  return nullptr;
#endif
}

}  // namespace kith::detail
