#include "space.hpp"

#include <cmath>

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"
#include "kith/pairs/detail/lattice.hpp"

namespace kith::detail {
namespace {

KITH_INLINE double part_along(const Vec3<double>& axis, const Vec3<double>& v) {
  return axis[0] * v[0] + axis[1] * v[1] + axis[2] * v[2];
}

Vec3<double> unit_square_to(const Vec3<double>& a, const Vec3<double>& b) {
  const Vec3<double> v{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0]};
  const double length = std::sqrt(part_along(v, v));
  return {v[0] / length, v[1] / length, v[2] / length};
}

template <Precision Real>
KITH_INLINE Vec3<double> in_double(const Vec3<Real>& v) {
  return {v[0], v[1], v[2]};
}

}  // namespace

template <Precision Real>
Frame frame_of(const std::optional<PeriodicCell>& cell, int dimensions) {
  Frame frame;
  if (!cell) return frame;
  const auto lattice = lattice_of<Real>(*cell, dimensions, "cell");
  int periodic = 0;
  for (; periodic < 3 && lattice.heights[periodic] > 0; ++periodic) {
    frame.periods[periodic] = lattice.heights[periodic];
    for (int k = 0; k < 3; ++k) {
      frame.axes[periodic][k] = lattice.dual[periodic][k] * lattice.heights[periodic];
      const Vec3<double> vector = in_double(lattice.vectors[k]);
      frame.skew += std::abs(lattice.reduced[periodic][k]) * lattice.per_height[periodic] *
                    std::sqrt(part_along(vector, vector));
    }
  }
  if (periodic == 1) {
    const bool near_z = std::abs(frame.axes[0][2]) > 0.5;
    frame.axes[1] =
        unit_square_to(frame.axes[0], near_z ? Vec3<double>{1, 0, 0} : Vec3<double>{0, 0, 1});
  }
  if (periodic < 3) frame.axes[2] = unit_square_to(frame.axes[0], frame.axes[1]);
  // Gershgorin's bound on the largest eigenvalue of the axes' dot products.
  for (const Vec3<double>& axis : frame.axes) {
    double row = 0;
    for (const Vec3<double>& other : frame.axes) row += std::abs(part_along(axis, other));
    frame.overlap = std::max(frame.overlap, row);
  }
  return frame;
}

template <Precision Real>
Places places_of(Context& context, const Frame& frame, const PointsView<Real>& points,
                 std::string_view name) {
  if (points.size() == 0) return {{context, 0}};
  const Points<Real> staged = stage(context, points, name);
  const Box<Real> bounds = bounds_of(context, staged.view(), name);
  Places places{{context, points.size()}, {in_double(bounds.low), in_double(bounds.high)}};
  for_each(context, points.size(),
           [frame, point = staged.view(), place = places.of_points.data()](Index i) {
             const Vec3<double> position = in_double(point[i]);
             for (int m = 0; m < 3; ++m) {
               const double along = part_along(frame.axes[m], position);
               const double period = frame.periods[m];
               place[i][m] = period > 0 ? along - period * __builtin_floor(along / period) : along;
             }
           });
  return places;
}

template <Precision Real>
Buffer<Real> coordinates_of(Context& context, const PointsView<Real>& points) {
  const Points<Real> staged = stage(context, points, "points");
  Buffer<Real> coordinates(context, std::size_t{points.size()} * points.dimensions());
  for_each(context, points.size(), [point = staged.view(), out = coordinates.data()](Index i) {
    const Vec3<Real> position = point[i];
    Real* const first = out + std::size_t{i} * point.dimensions();
    first[0] = position[0];
    first[1] = position[1];
    if (point.dimensions() == 3) first[2] = position[2];
  });
  return coordinates;
}

template <Precision Real>
Buffer<Real> chosen_points(Context& context, const Buffer<Real>& coordinates, int dimensions,
                           const Buffer<Index>& chosen) {
  Buffer<Real> some(context, chosen.size() * dimensions);
  gather_bytes(context, view_as<const std::byte>(coordinates.view()), chosen.view(),
               view_as<std::byte>(some.view()), dimensions * sizeof(Real));
  return some;
}

template <Precision Real>
Buffer<double> in_double(Context& context, const Real* values, std::size_t count) {
  Buffer<double> wide(context, count);
  for_each(context, count, [values, out = wide.data()](std::size_t i) { out[i] = values[i]; });
  return wide;
}

template Buffer<double> in_double(Context&, const float*, std::size_t);
template Buffer<double> in_double(Context&, const double*, std::size_t);
template Frame frame_of<float>(const std::optional<PeriodicCell>&, int);
template Frame frame_of<double>(const std::optional<PeriodicCell>&, int);
template Places places_of(Context&, const Frame&, const PointsView<float>&, std::string_view);
template Places places_of(Context&, const Frame&, const PointsView<double>&, std::string_view);
template Buffer<float> coordinates_of(Context&, const PointsView<float>&);
template Buffer<double> coordinates_of(Context&, const PointsView<double>&);
template Buffer<float> chosen_points(Context&, const Buffer<float>&, int, const Buffer<Index>&);
template Buffer<double> chosen_points(Context&, const Buffer<double>&, int, const Buffer<Index>&);

}  // namespace kith::detail
