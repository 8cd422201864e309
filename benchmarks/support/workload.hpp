// The clouds by name, and one of them kept between the runs that use it.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "clouds.hpp"
#include "kith/geometry/points.hpp"

namespace kith::benchmarks {

/// The first `dimensions` coordinates of `point(0)`, `point(1)` ..., drawn on all host threads.
template <class Real>
std::vector<Real> draw_points(std::size_t count, int dimensions,
                              const std::function<clouds::Point(std::size_t)>& point);

struct Workload {
  clouds::Kind kind;
  std::size_t points;

  std::string cloud_name() const {
    constexpr std::array names{"uniform", "packing", "plummer", "surface"};
    return names.at(static_cast<std::size_t>(kind));
  }

  std::string name() const { return describe(cloud_name(), "/", points); }

  double cutoff_for(double neighbours) const {
    return clouds::radius_for(kind, points, neighbours);
  }

  /// x0 y0 z0 x1 ..., valid until another workload is asked for in this precision.
  template <class Real>
  const std::vector<Real>& coordinates() const;

  /// A copy of the points in the context's memory.
  template <std::floating_point Real = float>
  Points<Real> resident(const Context& context) const {
    return upload(context, interleaved_points(coordinates<Real>().data(), points));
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
