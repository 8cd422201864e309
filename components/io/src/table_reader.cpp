#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "line_reader.hpp"
#include "readers.hpp"
#include "table_preamble.hpp"
#include "table_shape.hpp"

namespace kith::io {
namespace {

bool names_row_number(std::string_view name) {
  return is_one_of(lower_case(name), {"", "id", "index", "idx", "unnamed: 0"});
}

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
  return with_radius(std::move(chosen), options, preamble.names, preamble.header);
}

/// A table without rows may still have comments and a header. Anything else is not a table.
template <Precision Real>
PointCloud<Real> read_empty_table(Source source) {
  for (LineReader lines(source); lines.next_filled();) {
    if (!comment_text(lines.line()) && !is_axis_header(lines.line())) {
      lines.place().fail("expected rows of two or three numbers, but found ",
                         excerpt(lines.line()));
    }
  }
  PointCloud<Real> points;
  points.notes.push_back(source.place().note("holds no points"));
  return points;
}

/// A spreadsheet's sums have the shape of a point, and only their label gives them away.
void refuse_summary_row(const Fields& row, const Place& place) {
  const std::string_view label = row.front();
  if (label.size() >= 3 && label.front() >= 'A' &&
      is_one_of(lower_case(label.substr(0, label.find(':'))),
                {"total", "totals", "subtotal", "grand total", "sum", "mean", "average"})) {
    place.fail("a row labelled ", excerpt(label),
               " is not taken for a point; remove it, or start it with #");
  }
}

/// Room for the rows in `text` and an eighth more, judged by the length of one of them.
std::size_t likely_rows(std::string_view text, const TableShape& shape) {
  const std::size_t rows = text.size() / (shape.last_sample.size() + 1);
  return rows + (rows / 8) + 1;
}

}  // namespace

template <Precision Real>
PointCloud<Real> read_table(Source source, const ReadOptions& options) {
  require_frame(options, 1, source.place());
  const std::optional<TableShape> shape = infer_shape(source);
  if (!shape) {
    return read_empty_table<Real>(source);
  }
  LineReader lines(source);
  TablePreamble preamble = read_preamble(lines, *shape);
  const Columns columns = choose_columns(*shape, options, preamble);
  const std::size_t width = std::max(shape->width, preamble.names.size());

  PointCloud<Real> points = reserve_points<Real>(columns, likely_rows(lines.rest(), *shape));
  NumberReader numbers;
  Fields row;
  while (lines.next()) {
    if (comment_text(lines.line())) {
      continue;
    }
    if (!split_fields(lines.line(), shape->delimiter, row)) {
      lines.place().fail("a quote is not closed on this line");
    }
    const std::size_t filled = filled_width(row);
    if (filled == 0) {
      continue;
    }
    if (row.size() < width || filled > width) {
      lines.place().fail("expected ", width, " columns as in other rows, but found ", filled,
                         " in ", excerpt(lines.line()));
    }
    refuse_summary_row(row, lines.place());
    append_point(points, row, columns, numbers, lines.place());
  }

  if (preamble.count && *preamble.count != points.size()) {
    preamble.count_place.fail("announces ", *preamble.count, " points, but ", points.size(),
                              " follow");
  }
  points.notes = std::move(preamble.notes);
  if (numbers.met_decimal_comma() && shape->delimiter != ';') {
    points.notes.push_back(source.place().note("took commas within numbers as decimal marks"));
  }
  return points;
}

template PointCloud<float> read_table(Source, const ReadOptions&);
template PointCloud<double> read_table(Source, const ReadOptions&);

}  // namespace kith::io
