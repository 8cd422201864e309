// What the program prints, for a person or as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "inputs.hpp"
#include "kith/buffer/execution/device.hpp"

namespace kith::cli {

/// What every search reports beside its answer.
struct SearchReport {
  std::size_t points = 0;
  std::optional<std::size_t> queries;
  int dimensions = 3;
  std::string precision;
  std::optional<PeriodicCell> cell;
  std::optional<RadiusRule> radii;
  Device device = Device::host();
  std::string method;
  double search_ms = 0;
};

template <Precision Real>
SearchReport report_on(const Inputs<Real>& inputs, Device device, double search_ms) {
  return {.points = inputs.points.size(),
          .queries = inputs.queries ? std::optional(inputs.queries->size()) : std::nullopt,
          .dimensions = inputs.points.dimensions,
          .precision = std::same_as<Real, float> ? "float" : "double",
          .cell = inputs.cell,
          .radii = std::nullopt,
          .device = device,
          .method = "grid",
          .search_ms = search_ms};
}

/// A search's answer, under its key in the JSON object.
struct Answer {
  std::string name;
  std::uint64_t value = 0;
};

std::string format_search(const SearchReport& report, const Answer& answer, bool json);
std::string format_devices(std::span<const DeviceInfo> devices, Device default_device, bool json);

}  // namespace kith::cli
