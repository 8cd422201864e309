// Where work can run: the host, at some SIMD level, or an OpenMP device.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kith/buffer/execution/targets.hpp"

namespace kith {

/// The host, or an OpenMP device by its number. It also says where memory lives.
class Device {
 public:
  static constexpr Device host() { return {true, 0}; }
  static constexpr Device number(int id) { return {false, id}; }

  constexpr bool is_host() const { return is_host_; }
  /// The OpenMP device number. Not meaningful for the host.
  constexpr int id() const { return id_; }
  /// "host", or the device's number.
  std::string name() const { return is_host_ ? "host" : std::to_string(id_); }

  friend constexpr bool operator==(Device, Device) = default;

 private:
  constexpr Device(bool is_host, int id) : id_(id), is_host_(is_host) {}

  int id_;
  bool is_host_;
};

struct DeviceInfo {
  Device device;
  std::string description;
};

/// The host, then each device on which this build can run kernels.
KITH_API std::vector<DeviceInfo> available_devices();

/// OpenMP's default device if this build can run kernels on it, else the host.
KITH_API Device default_device();

/// The instruction sets that host lanes can use. `none` is one lane.
enum class Simd { none, neon, avx2, avx512 };

/// The levels that this CPU can run, narrowest first.
KITH_API std::vector<Simd> available_simd();

KITH_API std::string_view name_of(Simd level);

}  // namespace kith
