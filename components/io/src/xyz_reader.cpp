#include <utility>

#include "columns.hpp"
#include "cut_row.hpp"
#include "fields.hpp"
#include "frames.hpp"
#include "labels_as_x.hpp"
#include "line_reader.hpp"
#include "readers.hpp"
#include "xyz_columns.hpp"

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
  XyzComment comment = parse_xyz_comment(
      lines.line(), row.empty() ? most_columns_without_rows : row.size(), lines.place());

  PointCloud<Real> points;
  if (count.rows > 0) {
    std::vector<std::string> notes;
    const Columns columns =
        choose_xyz_columns(comment, lines, row, first_row, count.rows, options, notes);
    const std::size_t width = comment.names.empty() ? row.size() : comment.names.size();
    points = reserve_points<Real>(columns, count.rows, count.place);
    points.notes = std::move(notes);
    NumberReader numbers;
    CutRowWatch cut_row;
    for (std::uint64_t i = 0; i < count.rows; ++i) {
      count.next_row(lines, i);
      split_at_blanks(lines.line(), row);
      if (row.size() == 1 && xyz_syntax.starts_head(row[0])) count.refuse(i);
      require_width(row, width, lines);
      append_point(points, row, columns, numbers, lines.place());
      cut_row.add(row.back(), lines);
    }
    cut_row.add_note(points.notes);
    note_labels_as_x(points, columns, source.place());
  }
  points.lattice = comment.lattice;
  points.periodic = comment.periodic;
  look_past_frame(lines, options, xyz_syntax, points.notes);
  return points;
}

template PointCloud<float> read_xyz(const Source&, const ReadOptions&);
template PointCloud<double> read_xyz(const Source&, const ReadOptions&);

}  // namespace kith::io
