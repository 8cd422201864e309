// The host's own memory.
#pragma once

#include <cstddef>

namespace kith::detail {

/// Returns null on failure.
void* allocate_on_host(std::size_t bytes);
void release_on_host(void* memory, std::size_t bytes);

/// The least of the system's available memory and what the process's resource limits and control
/// groups leave.
std::size_t free_host_bytes();

}  // namespace kith::detail
