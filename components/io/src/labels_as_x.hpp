// Noticing that a column taken for x may hold row numbers, ids or types.
#pragma once

#include <cmath>

#include "columns.hpp"

namespace kith::io {

/// Whether x is unsigned and whole, and either rises beside a y or z that varies, or stands beside
/// decimals in both. So it is when a label precedes two coordinates.
template <Precision Real>
bool x_may_be_labels(const PointCloud<Real>& points) {
  if (points.dimensions != 3 || points.size() < 4) return false;
  const std::vector<Real>& values = points.coordinates;
  const auto is_whole = [](Real value) { return value == std::trunc(value); };
  bool rises = true;
  bool others_vary = false;
  bool whole_y = true;
  bool whole_z = true;
  for (std::size_t at = 0; at < values.size(); at += 3) {
    if (values[at] < 0 || !is_whole(values[at])) return false;
    rises = rises && (at == 0 || values[at] > values[at - 3]);
    others_vary = others_vary || values[at + 1] != values[1] || values[at + 2] != values[2];
    whole_y = whole_y && is_whole(values[at + 1]);
    whole_z = whole_z && is_whole(values[at + 2]);
  }
  return (rises && others_vary) || (!whole_y && !whole_z);
}

template <Precision Real>
void note_labels_as_x(PointCloud<Real>& points, const Columns& columns, const Place& place) {
  if (columns.assumed && x_may_be_labels(points)) {
    points.notes.push_back(place.note("took column ", columns.axes[0] + 1, " as x, though its ",
                                      "whole numbers may label the rows; --columns chooses"));
  }
}

}  // namespace kith::io
