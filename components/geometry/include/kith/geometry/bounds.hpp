// The box around a set of points.
#pragma once

#include <string_view>

#include "kith/buffer/execution/context.hpp"
#include "kith/geometry/points_view.hpp"

namespace kith {

/// The smallest box that holds the points, which live in the context's memory. A NaN or infinite
/// coordinate throws std::invalid_argument, with `name` and the first such point's index.
template <Coordinate T>
KITH_API Box<T> bounds_of(Context& context, const PointsView<T>& points,
                          std::string_view name = "points");

}  // namespace kith
