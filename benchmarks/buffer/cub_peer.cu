#include <cub/device/device_scan.cuh>
#include <stdexcept>

#include "cub_peer.hpp"

namespace kith::benchmarks {
namespace {

void finish(cudaError_t status) {
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace

void cub_exclusive_sum(void* scratch, std::size_t& scratch_bytes, const std::uint32_t* in,
                       std::uint32_t* out, std::uint32_t count) {
  finish(cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, in, out, count));
}

void cuda_copy(const void* from, void* to, std::size_t bytes) {
  finish(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice));
}

}  // namespace kith::benchmarks
