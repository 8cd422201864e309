#include "kith/buffer/execution/device_memory.hpp"

#include <omp.h>

#include <cstring>

#include "host_memory.hpp"
#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/execution/errors.hpp"
#include "nvidia_driver.hpp"

#ifdef KITH_OFFLOAD
// LLVM's extensions for pinned memory, which its omp.h does not declare.
extern "C" void* llvm_omp_target_alloc_host(std::size_t bytes, int device);
extern "C" void llvm_omp_target_free_host(void* memory, int device);
#endif

namespace kith::detail {

void* allocate_raw(MemorySpace space, std::size_t bytes) {
#ifdef KITH_OFFLOAD
  if (space.pinned_host) return llvm_omp_target_alloc_host(bytes, space.device.id());
  if (!space.device.is_host()) return omp_target_alloc(bytes, space.device.id());
#else
  if (!space.device.is_host()) throw_not_compiled_for(space.device);
#endif
  return allocate_on_host(bytes);
}

void release_raw(MemorySpace space, void* memory, std::size_t bytes) {
  if (space.device.is_host()) release_on_host(memory, bytes);
#ifdef KITH_OFFLOAD
  else if (space.pinned_host)
    llvm_omp_target_free_host(memory, space.device.id());
  else
    omp_target_free(memory, space.device.id());
#endif
}

std::size_t free_bytes(MemorySpace space) {
  if (space.location().is_host() || !devices_are_gpus) return free_host_bytes();
  // OpenMP has no such query. Unlike the host, a GPU refuses an allocation that it cannot back.
  constexpr std::size_t more_than_any_gpu = std::size_t{1} << 39;
  return nvidia::free_bytes(space.device.id()).value_or(more_than_any_gpu);
}

void copy_bytes(void* to, Device to_device, const void* from, Device from_device,
                std::size_t bytes) {
  if (bytes == 0) return;
  if (to_device.is_host() && from_device.is_host()) {
    std::memcpy(to, from, bytes);
    return;
  }
#ifdef KITH_OFFLOAD
  const auto id_of = [](Device device) {
    return device.is_host() ? omp_get_initial_device() : device.id();
  };
  if (omp_target_memcpy(to, from, bytes, 0, 0, id_of(to_device), id_of(from_device)) == 0) return;
#endif
  throw DeviceError(describe("kith: could not copy ", bytes, " bytes from device '",
                             from_device.name(), "' to device '", to_device.name(), "'"));
}

}  // namespace kith::detail
