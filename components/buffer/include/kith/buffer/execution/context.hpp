// The object that every operation takes: where to run, and memory to run with.
#pragma once

#include <memory>
#include <optional>

#include "kith/buffer/execution/device.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

class Pool;

struct ContextOptions {
  /// Unset: the default device, else the host.
  std::optional<Device> device = {};
  /// Host threads. Zero: as many as OpenMP would use.
  int threads = 0;
  /// SIMD level of the compiled searches on the host. Unset: the widest that the CPU has.
  std::optional<Simd> simd = {};
  /// The most bytes that the context may hold on its device. Unset: whatever is free.
  std::optional<std::size_t> memory_limit = {};
};

namespace detail {

/// Two counters in device memory by which the teams of one launch share out phases. They are never
/// reset; the host tracks where each stands between launches.
struct PhaseCounters {
  static constexpr Index spacing = 64;  // words between the two, so that they share no cache line

  Index* on_device = nullptr;
  Index tickets_taken = 0;
  Index tiles_done = 0;
};

}  // namespace detail

/// Runs work on one device and pools its memory. Every call returns when its work is done.
/// One host thread uses a context at a time; buffers may outlive it. A moved-from context can only
/// be assigned to.
class KITH_API Context {
 public:
  /// Throws DeviceError if the device or SIMD level asked for is not available.
  explicit Context(const ContextOptions& options);
  Context() : Context(ContextOptions{}) {}
  Context(const Context&) = delete;
  Context(Context&&) noexcept;
  Context& operator=(const Context&) = delete;
  Context& operator=(Context&&) noexcept;
  ~Context();

  Device device() const { return device_; }
  bool is_host() const { return device_.is_host(); }
  int threads() const { return threads_; }
  Simd simd() const { return simd_; }

  /// Memory on the context's device.
  const std::shared_ptr<Pool>& pool() const { return pool_; }
  /// Host memory that the device copies to and from at full speed.
  const std::shared_ptr<Pool>& host_pool() const { return host_pool_; }
  /// Whether kernels can store straight into memory from `host_pool`.
  bool writes_host_memory() const { return writes_host_memory_; }

  detail::PhaseCounters& phase_counters() { return phase_counters_; }

 private:
  Device device_;
  int threads_;
  Simd simd_;
  bool writes_host_memory_ = true;
  std::shared_ptr<Pool> pool_;
  std::shared_ptr<Pool> host_pool_;
  std::shared_ptr<void> phase_memory_;
  detail::PhaseCounters phase_counters_;
};

}  // namespace kith
