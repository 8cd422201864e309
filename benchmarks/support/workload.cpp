#include "support/workload.hpp"

#include <optional>

#include "kith/buffer/execution/for_each.hpp"

namespace kith::benchmarks {

template <class Real>
std::vector<Real> draw_points(std::size_t count, int dimensions,
                              const std::function<clouds::Point(std::size_t)>& point) {
  std::vector<Real> coordinates(count * dimensions);
  Context host({.device = Device::host()});
  for_each(host, count, [&point, dimensions, out = coordinates.data()](std::size_t i) {
    const clouds::Point drawn = point(i);
    for (int axis = 0; axis < dimensions; ++axis)
      out[i * dimensions + axis] = static_cast<Real>(drawn[axis]);
  });
  return coordinates;
}

template <class Real>
const std::vector<Real>& Workload::coordinates() const {
  static std::optional<Workload> held;
  static std::vector<Real> values;
  if (held != *this)
    values =
        draw_points<Real>(points, 3, [&](std::size_t i) { return clouds::point(kind, points, i); });
  held = *this;
  return values;
}

template std::vector<float> draw_points(std::size_t, int,
                                        const std::function<clouds::Point(std::size_t)>&);
template const std::vector<float>& Workload::coordinates() const;
template const std::vector<double>& Workload::coordinates() const;

}  // namespace kith::benchmarks
