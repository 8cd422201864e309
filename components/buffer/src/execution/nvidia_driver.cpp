#include "nvidia_driver.hpp"

#include <dlfcn.h>

#include <array>

namespace kith::detail::nvidia {
namespace {

#ifdef KITH_OFFLOAD_NVIDIA
constexpr bool built_for_nvidia = true;
#else
constexpr bool built_for_nvidia = false;
#endif

/// Calls a function of the CUDA driver API, and says whether it was there and succeeded.
template <class... Arguments>
bool call(const char* function, Arguments... arguments) {
  static void* const driver =
      built_for_nvidia ? dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD) : nullptr;
  void* const address = driver != nullptr ? dlsym(driver, function) : nullptr;
  return address != nullptr && reinterpret_cast<int (*)(Arguments...)>(address)(arguments...) == 0;
}

}  // namespace

void spin_while_waiting(int device) {
  constexpr unsigned scheduling_bits = 7;  // CU_CTX_SCHED_MASK
  constexpr unsigned spin = 1;             // CU_CTX_SCHED_SPIN
  unsigned flags = 0;
  int active = 0;
  if (call("cuDevicePrimaryCtxGetState", device, &flags, &active))
    call("cuDevicePrimaryCtxSetFlags_v2", device, (flags & ~scheduling_bits) | spin);
}

std::optional<std::string> name(int device) {
  std::array<char, 256> text{};
  if (!call("cuDeviceGetName", text.data(), static_cast<int>(text.size()), device)) return {};
  return text.data();
}

std::optional<std::size_t> free_bytes(int device) {
  void* context = nullptr;
  if (!call("cuDevicePrimaryCtxRetain", &context, device)) return {};
  std::optional<std::size_t> result;
  if (call("cuCtxPushCurrent_v2", context)) {
    std::size_t free = 0;
    std::size_t total = 0;
    if (call("cuMemGetInfo_v2", &free, &total)) result = free;
    call("cuCtxPopCurrent_v2", &context);
  }
  call("cuDevicePrimaryCtxRelease_v2", device);
  return result;
}

}  // namespace kith::detail::nvidia
