// Which columns of a row hold a point, for every format.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kith/io/point_cloud.hpp"
#include "number_reader.hpp"
#include "source.hpp"

namespace kith::io {

/// Positions in a row, counted from 0.
struct Columns {
  std::vector<std::size_t> axes;  ///< x, y and, in three dimensions, z
  std::optional<std::size_t> radius;
};

/// `text` without what stands in round or square brackets, which in a header is a unit.
std::string without_brackets(std::string_view text);

bool is_length_unit(std::string_view word);

/// 0, 1 or 2 for a name such as "X", "pos_y", "z (mm)" or ParaView's "Points:0".
std::optional<std::size_t> axis_named(std::string_view name);

/// The axes that `names` call x, y and perhaps z, or none. Throws if that is ambiguous.
std::vector<std::size_t> named_axes(std::span<const std::string> names, const Place& place);

/// The columns that `options.columns` asks for. `names` has one entry a column, or none.
std::vector<std::size_t> requested_columns(const ReadOptions& options,
                                           std::span<const std::string> names, std::size_t width,
                                           const Place& place);

/// Adds the radius, if `options` wants one: the fourth of `chosen`, else the column "radius".
Columns with_radius(std::vector<std::size_t> chosen, const ReadOptions& options,
                    std::span<const std::string> names, const Place& place);

/// A set without points, with room for `count` of them.
template <Precision Real>
PointCloud<Real> reserve_points(const Columns& columns, std::size_t count) {
  PointCloud<Real> points;
  points.dimensions = static_cast<int>(columns.axes.size());
  points.coordinates.reserve(count * columns.axes.size());
  points.radii.reserve(columns.radius ? count : 0);
  return points;
}

/// Adds the point in a row of text, which must reach to the last of `columns`.
template <Precision Real>
void append_point(PointCloud<Real>& points, std::span<const std::string_view> row,
                  const Columns& columns, NumberReader& numbers, const Place& place) {
  for (const std::size_t column : columns.axes) {
    points.coordinates.push_back(numbers.read<Real>(row[column], place));
  }
  if (columns.radius) {
    points.radii.push_back(numbers.read<Real>(row[*columns.radius], place));
  }
}

}  // namespace kith::io
