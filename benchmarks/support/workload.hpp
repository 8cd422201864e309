// The clouds by name, and one of them kept between the runs that use it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "clouds.hpp"

namespace kith::benchmarks {

struct Workload {
  clouds::Kind kind;
  std::size_t points;

  std::string name() const {
    constexpr std::array names{"uniform", "packing", "plummer", "surface"};
    return std::string(names.at(static_cast<std::size_t>(kind))) + "/" + std::to_string(points);
  }

  double cutoff_for(double neighbours) const {
    return clouds::radius_for(kind, points, neighbours);
  }

  /// x0 y0 z0 x1 ..., valid until another workload is asked for in this precision.
  template <std::floating_point Real>
  const std::vector<Real>& coordinates() const {
    static std::optional<Workload> held;
    static std::vector<Real> values;
    if (held != *this) values = clouds::make<Real>(kind, points);
    held = *this;
    return values;
  }

  friend bool operator==(const Workload&, const Workload&) = default;
};

/// Small uniform clouds, then every kind at one and at ten million points.
inline std::vector<Workload> standard_workloads() {
  using enum clouds::Kind;
  std::vector<Workload> all{{uniform, 1000}, {uniform, 10000}, {uniform, 100000}};
  for (const std::size_t points : {1000000, 10000000})
    for (const clouds::Kind kind : {uniform, packing, plummer, surface})
      all.push_back({kind, points});
  return all;
}

}  // namespace kith::benchmarks
