#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "frames.hpp"
#include "labels_as_x.hpp"
#include "line_reader.hpp"
#include "readers.hpp"
#include "table_header.hpp"
#include "table_preamble.hpp"
#include "table_rows.hpp"
#include "table_shape.hpp"

namespace kith::io {
namespace {

/// Notices that a column such as "frame" changes, so that the rows may be several sets of points.
class FrameColumnWatch {
 public:
  FrameColumnWatch(const Names& names, const Columns& columns) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (is_one_of(lower_case(trimmed(names[column])),
                    {"frame", "step", "timestep", "time", "t"}) &&
          std::ranges::find(columns.axes, column) == columns.axes.end()) {
        watched_.push_back({.column = column, .name = names[column]});
      }
    }
  }

  void add(const Fields& row, const Place& place, std::vector<std::string>& notes) {
    for (Watched& watched : watched_) {
      const std::string_view value = row[watched.column];
      if (watched.first_value.empty()) watched.first_value = value;
      if (!value.empty() && value != watched.first_value) {
        notes.push_back(
            place.note("the column ", excerpt(watched.name), " changes here, but all ",
                       "rows are read as one set of points; split the file to part them"));
        watched_.clear();
        return;
      }
    }
  }

 private:
  struct Watched {
    std::size_t column = 0;
    std::string name;
    std::string first_value;
  };

  std::vector<Watched> watched_;
};

/// Without named axes, the coordinates are the columns of numbers, if that leaves no choice.
std::vector<std::size_t> unnamed_axes(const TableShape& shape, TablePreamble& preamble) {
  std::vector<std::size_t> axes = shape.numeric;
  const std::size_t row_numbers = std::erase_if(axes, [&](std::size_t column) {
    return !preamble.names.empty() && names_row_number(preamble.names[column]);
  });
  // Beside just two columns of numbers, any other may be a third coordinate that is spelled badly.
  if (axes.size() != 3 && (axes.size() != 2 || shape.width != 2 + row_numbers)) {
    preamble.header.fail("the columns are ambiguous: there are ", shape.width, ", ",
                         shape.numeric.size(), " of them numbers, and no header names x and y; ",
                         "choose the coordinates with --columns, as in --columns 1,2,3");
  }
  if (row_numbers > 0 && preamble.header_is_comment && axes.size() == 2) {
    preamble.header.fail("the columns are ambiguous: this comment may name a column of row ",
                         "numbers; choose the coordinates with --columns");
  }
  if (axes.size() == 2 && shape.fields > shape.width) {
    preamble.notes.push_back(preamble.header.note("column ", shape.width + 1,
                                                  " is empty, so the points are two-dimensional"));
  }
  if (!preamble.names.empty() && (!preamble.header_is_comment || row_numbers > 0)) {
    std::string taken;
    for (const std::size_t column : axes) {
      taken += join(taken.empty() ? "" : ", ", excerpt(preamble.names[column]));
    }
    preamble.notes.push_back(preamble.header.note("took ", taken, " as the coordinates"));
  }
  return axes;
}

Columns choose_columns(const TableShape& shape, const ReadOptions& options,
                       TablePreamble& preamble) {
  std::vector<std::size_t> chosen;
  if (!options.columns.empty()) {
    chosen = requested_columns(options, preamble.names,
                               std::max(shape.width, preamble.names.size()), preamble.header);
  } else if (preamble.misfit_header) {
    preamble.misfit_header->fail("the header does not have one name for each of the ", shape.width,
                                 " columns in the rows; correct it, or give --columns by number");
  } else {
    chosen = named_axes(preamble.names, preamble.header);
    if (chosen.empty()) {
      chosen = unnamed_axes(shape, preamble);
    } else if (chosen.size() == 2 && shape.numeric.size() > 2) {
      preamble.notes.push_back(
          preamble.header.note("no column is called z, so the points are two-dimensional"));
    }
  }
  Columns columns = with_radius(std::move(chosen), options, preamble.names, preamble.header);
  columns.assumed = options.columns.empty() && !has_x_and_y(preamble.names);
  return columns;
}

/// A table without rows may still have comments and a header. Anything else is not a table.
template <Precision Real>
PointCloud<Real> read_empty_table(const Source& source) {
  for (LineReader lines(source); lines.next_filled();) {
    if (!comment_text(lines.line()) && !is_axis_header(lines.line()) &&
        parse_count(lines.line()) != 0U) {
      lines.place().fail("expected rows of two or three numbers, but found ",
                         excerpt(lines.line()));
    }
  }
  PointCloud<Real> points;
  points.notes.push_back(source.place().note("holds no points"));
  return points;
}

/// Room for the rows that are announced. Otherwise the length of the first ones gives an estimate,
/// which may be far out and so is no reason to refuse the file.
template <Precision Real>
PointCloud<Real> reserve_rows(const Columns& columns, const LineReader& lines,
                              const TableShape& shape, const std::optional<RowCount>& count) {
  if (count) {
    count->require_room(lines);
    return reserve_points<Real>(columns, count->rows, count->place);
  }
  const std::uint64_t likely = lines.bytes_left() / shape.row_bytes;
  return reserve_points<Real>(
      columns, fitting_in_memory(likely + (likely / 8) + 1, 2 * columns.values() * sizeof(Real)),
      lines.place());
}

}  // namespace

template <Precision Real>
PointCloud<Real> read_table(const Source& source, const ReadOptions& options) {
  require_frame(options, 1, source.place());
  const std::optional<TableShape> shape = infer_shape(source);
  if (!shape) {
    return read_empty_table<Real>(source);
  }
  LineReader lines(source);
  TablePreamble preamble = read_preamble(lines, *shape);
  const Columns columns = choose_columns(*shape, options, preamble);
  PointCloud<Real> points = reserve_rows<Real>(columns, lines, *shape, preamble.count);

  TableRows rows(std::move(lines), *shape, std::max(shape->width, preamble.names.size()),
                 std::move(preamble.commented_rows));
  NumberReader numbers;
  FrameColumnWatch frames(preamble.names, columns);
  while (rows.next()) {
    append_point(points, rows.fields(), columns, numbers, rows.place());
    frames.add(rows.fields(), rows.place(), preamble.notes);
  }
  if (preamble.count && preamble.count->rows != points.size()) {
    preamble.count->refuse(points.size());
  }

  points.notes = std::move(preamble.notes);
  rows.add_notes(points.notes);
  note_labels_as_x(points, columns, source.place());
  if (numbers.met_decimal_comma() && shape->delimiter != ';') {
    points.notes.push_back(source.place().note("took commas within numbers as decimal marks"));
  }
  return points;
}

template PointCloud<float> read_table(const Source&, const ReadOptions&);
template PointCloud<double> read_table(const Source&, const ReadOptions&);

}  // namespace kith::io
