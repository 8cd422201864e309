#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "frames.hpp"
#include "line_reader.hpp"
#include "readers.hpp"
#include "xyz_comment.hpp"

namespace kith::io {
namespace {

/// Moves from a frame's count to its comment line.
RowCount pass_count(LineReader& lines) {
  const RowCount count{.rows = parse_count(lines.line()).value(), .place = lines.place()};
  lines.next();
  return count;
}

constexpr FrameSyntax xyz_syntax{
    .starts_head = [](std::string_view line) { return parse_count(line).has_value(); },
    .pass_head = pass_count};

std::vector<std::size_t> position_columns(std::span<const std::string> names, const Place& place) {
  std::vector<std::size_t> axes;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (is_one_of(lower_case(names[column]), {"pos", "position", "positions"})) {
      axes.push_back(column);
    }
  }
  if (axes.size() != 2 && axes.size() != 3) {
    place.fail("Properties has no pos:R:3 or pos:R:2; choose the coordinates with --columns");
  }
  return axes;
}

/// Plain XYZ is a species and the coordinates, though some programs leave the species out.
std::vector<std::size_t> plain_columns(const Fields& row, const Place& place) {
  if (row.size() >= 2 && row.size() <= 3 && is_number(row[0])) {
    return row.size() == 2 ? std::vector<std::size_t>{0, 1} : std::vector<std::size_t>{0, 1, 2};
  }
  if (row.size() < 3) {
    place.fail("expected a species and its coordinates, but found ", row.size(), " columns");
  }
  if (is_number(row[0]) && !parse_count(row[0])) {
    place.fail("the columns are ambiguous: ", excerpt(row[0]),
               " stands where XYZ has the species; choose the coordinates with --columns");
  }
  return row.size() == 3 ? std::vector<std::size_t>{1, 2} : std::vector<std::size_t>{1, 2, 3};
}

Columns choose_columns(const XyzComment& comment, const Fields& first_row,
                       const ReadOptions& options, const Place& comment_place,
                       const Place& row_place) {
  std::vector<std::size_t> chosen;
  if (!options.columns.empty()) {
    const std::size_t width = comment.names.empty() ? first_row.size() : comment.names.size();
    chosen = requested_columns(options, comment.names, width, row_place);
  } else if (comment.names.empty()) {
    chosen = plain_columns(first_row, row_place);
  } else {
    chosen = position_columns(comment.names, comment_place);
  }
  return with_radius(std::move(chosen), options, comment.names, comment_place);
}

}  // namespace

template <Precision Real>
PointCloud<Real> read_xyz(const Source& source, const ReadOptions& options) {
  constexpr std::size_t most_columns_without_rows = 4096;
  LineReader lines = find_frame(source, options, xyz_syntax);
  const RowCount count = pass_count(lines);
  count.require_room(lines);
  LineReader first_row = lines;
  Fields row;
  if (count.rows > 0) {
    count.next_row(first_row, 0);
    split_at_blanks(first_row.line(), row);
  }
  const XyzComment comment = parse_xyz_comment(
      lines.line(), row.empty() ? most_columns_without_rows : row.size(), lines.place());

  PointCloud<Real> points;
  if (count.rows > 0) {
    const Columns columns = choose_columns(comment, row, options, lines.place(), first_row.place());
    const std::size_t width = comment.names.empty() ? row.size() : comment.names.size();
    points = reserve_points<Real>(columns, count.rows, count.place);
    NumberReader numbers;
    for (std::uint64_t i = 0; i < count.rows; ++i) {
      count.next_row(lines, i);
      split_at_blanks(lines.line(), row);
      if (row.size() == 1 && xyz_syntax.starts_head(row[0])) count.refuse(i);
      require_width(row, width, lines);
      append_point(points, row, columns, numbers, lines.place());
    }
  }
  points.lattice = comment.lattice;
  points.periodic = comment.periodic;
  look_past_frame(lines, options, xyz_syntax, points.notes);
  return points;
}

template PointCloud<float> read_xyz(const Source&, const ReadOptions&);
template PointCloud<double> read_xyz(const Source&, const ReadOptions&);

}  // namespace kith::io
