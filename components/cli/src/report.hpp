// What the program prints, for a person or as JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "findings.hpp"
#include "inputs.hpp"
#include "kith/buffer/execution/device.hpp"

namespace kith::cli {

/// What every search reports beside its findings.
struct SearchReport {
  std::size_t points = 0;
  std::optional<std::size_t> queries;
  int dimensions = 3;
  std::string precision;
  std::optional<PeriodicCell> cell;
  Device device = Device::host();
};

template <Precision Real>
SearchReport report_on(const Inputs<Real>& inputs, Device device) {
  return {.points = inputs.points.size(),
          .queries = inputs.queries ? std::optional(inputs.queries->size()) : std::nullopt,
          .dimensions = inputs.points.dimensions,
          .precision = std::same_as<Real, float> ? "float" : "double",
          .cell = inputs.cell,
          .device = device};
}

std::string format_search(const SearchReport& report, const Findings& findings, bool json);
std::string format_devices(std::span<const DeviceInfo> devices, Device default_device, bool json);

}  // namespace kith::cli
