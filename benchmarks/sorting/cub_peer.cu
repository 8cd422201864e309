#include <cub/device/device_radix_sort.cuh>
#include <stdexcept>

#include "cub_peer.hpp"

namespace kith::benchmarks {

template <class Key>
void cub_sort_pairs(void* scratch, std::size_t& scratch_bytes, Key* keys, std::uint32_t* values,
                    std::uint32_t count, int end_bit) {
  cub::DoubleBuffer<Key> both_keys(keys, keys + count);
  cub::DoubleBuffer<std::uint32_t> both_values(values, values + count);
  cudaError_t status = cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, both_keys,
                                                       both_values, count, 0, end_bit);
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template void cub_sort_pairs(void*, std::size_t&, std::uint32_t*, std::uint32_t*, std::uint32_t,
                             int);
template void cub_sort_pairs(void*, std::size_t&, std::uint64_t*, std::uint32_t*, std::uint32_t,
                             int);

}  // namespace kith::benchmarks
