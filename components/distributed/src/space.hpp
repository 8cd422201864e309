// Coordinates in which any periodic cell is a box. They only decide what is sent where: whether a
// pair is in range is left to the searches, which get the positions as given.
#pragma once

#include <algorithm>
#include <vector>

#include "kith/buffer/memory/buffer.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::detail {

using Place = Vec3<double>;

/// A place has a point's distances along three unit vectors: the normals of the reduced cell's
/// faces, along which it is wrapped, and then directions square to those.
struct Frame {
  std::array<Vec3<double>, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// 0 along an open axis.
  Vec3<double> periods{};
  /// The most by which a vector's squared parts along the axes add up to more than its square.
  double overlap = 1;
  /// The most by which the terms of shift · cell are longer than their sum; 0 in open space.
  double skew = 0;

  /// At most the squared distance between any images of points whose places are in the boxes.
  KITH_INLINE double squared_gap(const Box<double>& a, const Box<double>& b) const {
    double total = 0;
    double widest = 0;
    for (int m = 0; m < 3; ++m) {
      double gap = std::max(a.low[m] - b.high[m], b.low[m] - a.high[m]);
      if (periods[m] > 0)
        gap = std::min(gap, periods[m] - std::max(a.high[m] - b.low[m], b.high[m] - a.low[m]));
      const double squared = gap > 0 ? gap * gap : 0;
      total += squared / overlap;
      widest = std::max(widest, squared);
    }
    return std::max(widest, total);
  }
};

/// Throws std::invalid_argument for a bad cell.
template <Precision Real>
Frame frame_of(const std::optional<PeriodicCell>& cell, int dimensions);

struct Places {
  Buffer<Place> of_points;
  /// Of the positions as given.
  Box<double> bounds = Box<double>::empty();
};

/// Throws std::invalid_argument, which calls them `name`, unless the points are finite.
template <Precision Real>
Places places_of(Context& context, const Frame& frame, const PointsView<Real>& points,
                 std::string_view name);

/// The points' coordinates side by side, in the context's memory.
template <Precision Real>
Buffer<Real> coordinates_of(Context& context, const PointsView<Real>& points);

/// Widens `values`, which are in the context's memory.
template <Precision Real>
Buffer<double> in_double(Context& context, const Real* values, std::size_t count);

template <Precision Real>
PointsView<Real> points_in(const Buffer<Real>& coordinates, int dimensions) {
  return interleaved_points(coordinates.data(), coordinates.size() / dimensions, dimensions,
                            coordinates.location());
}

/// Some of the points whose coordinates those are.
template <Precision Real>
Buffer<Real> chosen_points(Context& context, const Buffer<Real>& coordinates, int dimensions,
                           const Buffer<Index>& chosen);

/// `more`, and numbers that stand for the precision, the dimensions and the cell.
template <Precision Real>
std::vector<double> terms_of(const PointsView<Real>& points,
                             const std::optional<PeriodicCell>& cell, std::vector<double> more) {
  more.insert(more.end(),
              {static_cast<double>(sizeof(Real)), static_cast<double>(points.dimensions())});
  for (int k = 0; k < 3; ++k)
    for (int axis = 0; axis < 3; ++axis)
      more.push_back(cell && cell->periodic[k] ? cell->vectors[k][axis] + 0.0 : 0);
  return more;
}

}  // namespace kith::detail
