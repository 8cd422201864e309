// CUB's scan, with its scratch given, and the driver's copy. Each waits until its work is done.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kith::benchmarks {

/// With null `scratch`, only sets `scratch_bytes`.
void cub_exclusive_sum(void* scratch, std::size_t& scratch_bytes, const std::uint32_t* in,
                       std::uint32_t* out, std::uint32_t count);

void cuda_copy(const void* from, void* to, std::size_t bytes);

}  // namespace kith::benchmarks
