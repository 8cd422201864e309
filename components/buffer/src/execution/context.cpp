#include "kith/buffer/execution/context.hpp"

#include <omp.h>

#include <algorithm>
#include <array>

#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/memory/transfer.hpp"
#include "nvidia_driver.hpp"
#include "probe.hpp"

namespace kith {
namespace {

Device checked_device(std::optional<Device> wanted) {
  if (!wanted) return default_device();
  if (detail::can_run_on(*wanted)) return *wanted;
  std::string names;
  for (const DeviceInfo& info : available_devices())
    names += (names.empty() ? "" : ", ") + info.device.name();
  throw DeviceError(describe("kith::Context: device ", wanted->name(),
                             " is not available; this build can run on: ", names));
}

int checked_threads(int wanted) {
  constexpr int most = 4096;
  if (wanted < 0 || wanted > most)
    throw std::invalid_argument(
        describe("kith::Context: threads is ", wanted, "; it must be from 0 to ", most));
  return wanted == 0 ? omp_get_max_threads() : wanted;
}

Simd checked_simd(std::optional<Simd> wanted) {
  const std::vector<Simd> levels = available_simd();
  if (wanted && std::ranges::count(levels, *wanted) == 0)
    throw DeviceError(describe("kith::Context: this CPU cannot run ", name_of(*wanted)));
  return wanted.value_or(levels.back());
}

}  // namespace

Context::Context(const ContextOptions& options)
    : device_(checked_device(options.device)),
      threads_(checked_threads(options.threads)),
      simd_(checked_simd(options.simd)),
      pool_(std::make_shared<Pool>(detail::MemorySpace{device_}, options.memory_limit)),
      host_pool_(pool_) {
  if (is_host()) return;
  detail::nvidia::spin_while_waiting(device_.id());
  writes_host_memory_ = detail::devices_are_gpus;
  host_pool_ = std::make_shared<Pool>(writes_host_memory_ ? detail::MemorySpace{device_, true}
                                                          : detail::MemorySpace{Device::host()});

  const std::array<Index, 2 * detail::PhaseCounters::spacing> zeros{};
  auto counters = std::make_shared<Buffer<Index>>(upload(*this, zeros));
  phase_counters_.on_device = counters->data();
  phase_memory_ = std::move(counters);
}

Context::Context(Context&&) noexcept = default;
Context& Context::operator=(Context&&) noexcept = default;
Context::~Context() = default;

}  // namespace kith
