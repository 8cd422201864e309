#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "line_reader.hpp"
#include "readers.hpp"
#include "xyz_comment.hpp"

namespace kith::io {
namespace {

struct Frame {
  LineReader comment_line;
  std::size_t count = 0;  ///< of points, all known to have a line
};

struct FrameSearch {
  std::optional<Frame> wanted;
  std::size_t whole_frames = 0;
  std::vector<std::string> notes;
};

/// Passes over up to `count` rows and returns how many there were.
std::size_t skip_rows(LineReader& lines, std::uint64_t count) {
  std::size_t found = 0;
  while (found < count && lines.next_filled()) {
    ++found;
  }
  return found;
}

/// Checks every frame's count against the lines that follow it, before anything is allocated.
FrameSearch find_frame(Source source, std::size_t wanted) {
  FrameSearch search;
  for (LineReader lines(source); lines.next_filled();) {
    if (comment_text(lines.line())) {
      continue;
    }
    const Place count_place = lines.place();
    const std::optional<std::uint64_t> count = parse_count(lines.line());
    if (!count) {
      count_place.fail("expected the end of the file or the next frame's count, but found ",
                       excerpt(lines.line()), "; is the count above too low?");
    }
    lines.next();
    const LineReader comment_line = lines;
    if (const std::size_t found = skip_rows(lines, *count); found < *count) {
      const std::string cause =
          join("announces ", *count, " points, but only ", found, " lines follow the comment line");
      if (!search.wanted) {
        count_place.fail(cause);
      }
      // A simulation that is still running leaves its last frame unfinished.
      search.notes.push_back(count_place.note("the last frame ", cause));
      break;
    }
    if (search.whole_frames++ == wanted) {
      search.wanted = Frame{.comment_line = comment_line, .count = *count};
    }
  }
  return search;
}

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

template <Precision Real>
PointCloud<Real> read_frame(const Frame& frame, const ReadOptions& options) {
  constexpr std::size_t most_columns_without_rows = 4096;
  LineReader lines = frame.comment_line;
  LineReader first_row = lines;
  Fields row;
  if (frame.count > 0 && first_row.next_filled()) {
    split_at_blanks(first_row.line(), row);
  }
  const XyzComment comment = parse_xyz_comment(
      lines.line(), row.empty() ? most_columns_without_rows : row.size(), lines.place());

  PointCloud<Real> points;
  if (frame.count > 0) {
    const Columns columns = choose_columns(comment, row, options, lines.place(), first_row.place());
    const std::size_t width = comment.names.empty() ? row.size() : comment.names.size();
    points = reserve_points<Real>(columns, frame.count);
    NumberReader numbers;
    for (std::size_t i = 0; i < frame.count && lines.next_filled(); ++i) {
      split_at_blanks(lines.line(), row);
      if (row.size() != width) {
        lines.place().fail("expected ", width, " columns, but found ", row.size(), " in ",
                           excerpt(lines.line()));
      }
      append_point(points, row, columns, numbers, lines.place());
    }
  }
  points.lattice = comment.lattice;
  points.periodic = comment.periodic;
  return points;
}

}  // namespace

template <Precision Real>
PointCloud<Real> read_xyz(Source source, const ReadOptions& options) {
  FrameSearch search = find_frame(source, options.frame.value_or(0));
  require_frame(options, search.whole_frames, source.place());
  PointCloud<Real> points = read_frame<Real>(search.wanted.value(), options);
  points.notes = std::move(search.notes);
  note_other_frames(options, search.whole_frames, source.place(), points.notes);
  return points;
}

template PointCloud<float> read_xyz(Source, const ReadOptions&);
template PointCloud<double> read_xyz(Source, const ReadOptions&);

}  // namespace kith::io
