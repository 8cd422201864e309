// Which columns of a row hold a point, for every format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kith/io/point_cloud.hpp"
#include "number_reader.hpp"
#include "place.hpp"

namespace kith::io {

/// Positions in a row, counted from 0.
struct Columns {
  std::vector<std::size_t> axes;  ///< x, y and, in three dimensions, z
  std::optional<std::size_t> radius;
  bool diameter = false;  ///< that column holds twice the radius
  bool assumed = false;   ///< neither the file nor the options name the axes

  [[nodiscard]] std::size_t values() const { return axes.size() + (radius ? 1 : 0); }

  template <Precision Real>
  [[nodiscard]] Real radius_from(Real stored) const {
    return diameter ? stored / 2 : stored;
  }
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

/// Adds the radius, if `options` wants one: the fourth of `chosen`, else the column "radius",
/// else half of "diameter".
Columns with_radius(std::vector<std::size_t> chosen, const ReadOptions& options,
                    std::span<const std::string> names, const Place& place);

/// `count`, or as many items of `bytes_each` as this process could take now if that is fewer.
std::uint64_t fitting_in_memory(std::uint64_t count, std::size_t bytes_each);

/// A set without points, with room for `count` of them. Throws if memory has no such room.
template <Precision Real>
PointCloud<Real> reserve_points(const Columns& columns, std::uint64_t count, const Place& place) {
  if (const std::uint64_t most = fitting_in_memory(count, columns.values() * sizeof(Real));
      most < count) {
    place.fail("has ", count, " points, but the free memory holds only ", most);
  }
  PointCloud<Real> points;
  points.dimensions = static_cast<int>(columns.axes.size());
  points.coordinates.reserve(count * columns.axes.size());
  points.radii.reserve(columns.radius ? count : 0);
  return points;
}

template <Precision Real>
void append_radius(PointCloud<Real>& points, std::span<const std::string_view> row,
                   const Columns& columns, NumberReader& numbers, const Place& place) {
  if (columns.radius) {
    points.radii.push_back(columns.radius_from(numbers.read<Real>(row[*columns.radius], place)));
  }
}

/// Adds the point in a row of text, which must reach to the last of `columns`.
template <Precision Real>
void append_point(PointCloud<Real>& points, std::span<const std::string_view> row,
                  const Columns& columns, NumberReader& numbers, const Place& place) {
  for (const std::size_t column : columns.axes) {
    points.coordinates.push_back(numbers.read<Real>(row[column], place));
  }
  append_radius(points, row, columns, numbers, place);
}

}  // namespace kith::io
