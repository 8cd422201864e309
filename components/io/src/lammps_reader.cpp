#include <algorithm>
#include <array>
#include <cmath>

#include "cut_row.hpp"
#include "fields.hpp"
#include "frames.hpp"
#include "id_order.hpp"
#include "lammps_columns.hpp"
#include "lammps_head.hpp"
#include "readers.hpp"

namespace kith::io {
namespace {

constexpr FrameSyntax lammps_syntax{
    // An unfinished file may stop within the first word.
    .starts_head =
        [](std::string_view line) {
          return lammps_item.starts_with(trimmed(line).substr(0, lammps_item.size()));
        },
    .pass_head = [](LineReader& lines) { return parse_lammps_head(lines).count; }};

/// The position is worked out in double and rounded once.
template <Precision Real>
void append_scaled_point(PointCloud<Real>& points, const Fields& row, const Columns& columns,
                         const LammpsBox& box, NumberReader& numbers, const Place& place) {
  std::array<double, 3> position = box.origin;
  for (std::size_t vector = 0; vector < columns.axes.size(); ++vector) {
    const auto fraction = numbers.read<double>(row[columns.axes[vector]], place);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      position[axis] += fraction * box.vectors[(3 * vector) + axis];
    }
  }
  for (std::size_t axis = 0; axis < columns.axes.size(); ++axis) {
    points.coordinates.push_back(static_cast<Real>(position[axis]));
    if (!std::isfinite(points.coordinates.back())) {
      place.fail("the position in the box is too large for the precision");
    }
  }
  append_radius(points, row, columns, numbers, place);
}

std::uint64_t parse_id(std::string_view field, const Place& place) {
  const std::optional<std::uint64_t> id = parse_count(field);
  if (!id) place.fail("the id ", excerpt(field), " is not a whole number");
  return *id;
}

/// A dump does not record `dimension 2`. Such a run keeps every atom at z = 0, in a thin box around
/// that plane which it must call periodic.
template <Precision Real>
bool comes_from_flat_run(const PointCloud<Real>& points, const LammpsBox& box) {
  const double thickness = box.vectors[8];
  if (points.size() == 0 || box.origin[2] >= 0 || box.origin[2] + thickness <= 0) return false;
  const Real z = points.coordinates[2];
  for (std::size_t at = 2; at < points.coordinates.size(); at += 3) {
    if (points.coordinates[at] != z) return false;
  }
  return std::abs(z) <= 1e-5 * thickness;  // zs is written with six digits
}

template <Precision Real>
void set_cell(PointCloud<Real>& points, const LammpsBox& box, const LammpsColumns& columns) {
  const auto note = [&](std::string_view text) { points.notes.push_back(box.place.note(text)); };
  if (!columns.follows_box) {
    note("the box is not used, since --columns changes the axes");
    return;
  }
  points.lattice = box.vectors;
  points.periodic = box.periodic.value_or(std::array{true, true, true});
  if (!box.periodic) note("the box names no boundaries, so it is periodic unless --pbc is given");
  if (points.dimensions == 2) {
    points.periodic[2] = false;
    note("no z was read, so the points are two-dimensional");
  } else if (points.periodic[2] && comes_from_flat_run(points, box)) {
    points.periodic[2] = false;
    note("every z is 0, as in a two-dimensional run, so z is open unless --pbc is given");
  }
}

}  // namespace

template <Precision Real>
PointCloud<Real> read_lammps(const Source& source, const ReadOptions& options) {
  LineReader lines = find_frame(source, options, lammps_syntax);
  const LammpsHead head = parse_lammps_head(lines);
  head.count.require_room(lines);
  const LammpsColumns columns = choose_lammps_columns(head, options);

  PointCloud<Real> points = reserve_points<Real>(columns.point, head.count.rows, head.count.place);
  std::vector<std::uint64_t> ids;
  ids.reserve(columns.id ? head.count.rows : 0);
  NumberReader numbers;
  Fields row;
  for (std::uint64_t i = 0; i < head.count.rows; ++i) {
    head.count.next_row(lines, i);
    split_at_blanks(lines.line(), row);
    if (row[0] == lammps_item) head.count.refuse(i);
    require_width(row, head.names.size(), lines);
    if (columns.scaled) {
      append_scaled_point(points, row, columns.point, head.box, numbers, lines.place());
    } else {
      append_point(points, row, columns.point, numbers, lines.place());
    }
    if (columns.id) ids.push_back(parse_id(row[*columns.id], lines.place()));
  }
  if (lines.lacks_ending()) {
    points.notes.push_back(cut_short_note(lines.place()));
  }
  order_by_id(points, ids, head.names_place);
  set_cell(points, head.box, columns);
  look_past_frame(lines, options, lammps_syntax, points.notes);
  return points;
}

template PointCloud<float> read_lammps(const Source&, const ReadOptions&);
template PointCloud<double> read_lammps(const Source&, const ReadOptions&);

}  // namespace kith::io
