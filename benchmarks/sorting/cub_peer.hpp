// CUB's radix sort at its best: both halves of its double buffers and its scratch are given.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kith::benchmarks {

/// Sorts, and waits until that is done. `keys` and `values` are on the GPU and have 2 * `count`
/// elements, the input first. With null `scratch`, only sets `scratch_bytes`.
template <class Key>
void cub_sort_pairs(void* scratch, std::size_t& scratch_bytes, Key* keys, std::uint32_t* values,
                    std::uint32_t count, int end_bit);

}  // namespace kith::benchmarks
