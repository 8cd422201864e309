#include "kith/buffer/execution/device.hpp"

#include <omp.h>

#include <utility>

#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/execution/errors.hpp"
#include "nvidia_driver.hpp"
#include "probe.hpp"

#ifdef __x86_64__
#include <hwy/targets.h>
#endif

namespace kith {
namespace detail {
namespace {

thread_local bool ran_on_host = false;

int device_count() {
#ifdef KITH_OFFLOAD
  return omp_get_num_devices();
#else
  return 0;
#endif
}

}  // namespace

struct Probe {
  template <TeamType Team>
  void operator()(Team, Index) const {}
};

void note_host_fallback() { ran_on_host = true; }

void check_ran_on_device(Device device) {
  if (std::exchange(ran_on_host, false)) throw_not_compiled_for(device);
}

void throw_not_compiled_for(Device device) {
  throw DeviceError(describe("kith: a kernel was launched on device ", device.name(),
                             " from a file that was not compiled for it; compile the file with the "
                             "offload flags that kith's CMake targets bring"));
}

bool can_run_on(Device device) {
  if (device.is_host()) return true;
  if (device.id() < 0 || device.id() >= device_count()) return false;
  try {
    launch_teams<TeamShape{}>(device, 1, Probe{});
    return true;
  } catch (const DeviceError&) {
    return false;
  }
}

}  // namespace detail

std::vector<DeviceInfo> available_devices() {
  std::vector<DeviceInfo> devices{
      {Device::host(), describe("CPU, ", omp_get_max_threads(),
                                " threads, SIMD: ", name_of(available_simd().back()))}};
  const char* const kind = detail::devices_are_gpus ? "GPU" : "OpenMP device, one lane per group";
  for (int id = 0; id < detail::device_count(); ++id)
    if (detail::can_run_on(Device::number(id)))
      devices.push_back({Device::number(id), detail::nvidia::name(id).value_or(kind)});
  return devices;
}

Device default_device() {
  const Device device = Device::number(omp_get_default_device());
  return detail::can_run_on(device) ? device : Device::host();
}

std::vector<Simd> available_simd() {
  std::vector<Simd> levels{Simd::none};
#if defined(__x86_64__)
  const auto supported = hwy::SupportedTargets();
  if ((supported & HWY_AVX2) != 0) levels.push_back(Simd::avx2);
  if ((supported & HWY_AVX3) != 0) levels.push_back(Simd::avx512);
#elif defined(KITH_HAS_SIMD)
  levels.push_back(Simd::KITH_SIMD_LEVEL);
#endif
  return levels;
}

std::string_view name_of(Simd level) {
  switch (level) {
    case Simd::neon: return "neon";
    case Simd::avx2: return "avx2";
    case Simd::avx512: return "avx512";
    case Simd::none: break;
  }
  return "none";
}

}  // namespace kith
