#include "table_preamble.hpp"

#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "table_header.hpp"

namespace kith::io {
namespace {

struct Line {
  std::string_view text;  ///< without a comment's mark
  Place place;
  bool comment = false;
  bool slashed = false;  ///< the mark is //
};

/// The names in `line` if there is one for each column, else none. In a comment they may follow a
/// label, as in "# columns: x y z".
Names column_names(const Line& line, const TableShape& shape) {
  const auto names_in = [&](std::string_view text) {
    return fitting_names(text, shape.delimiter, shape.width, shape.fields);
  };
  Names names = names_in(line.text);
  if (const std::size_t label = line.text.find(": "); line.comment && label != std::string::npos) {
    Names labelled = names_in(line.text.substr(label + 2));
    if (has_x_and_y(labelled) || (!labelled.empty() && !has_x_and_y(names))) return labelled;
  }
  // CloudCompare leaves the blanks in "Scalar field", so only its first three names can be placed.
  if (names.empty() && line.slashed && line.text.starts_with("X Y Z ") && shape.width > 3 &&
      split_names(line.text, blanks).size() > shape.width) {
    names = {"X", "Y", "Z"};
    names.resize(shape.width);
  }
  return names;
}

/// A rule, an empty spreadsheet row or a row of units.
bool is_decoration(std::string_view line) {
  const std::string text = lower_case(without_brackets(line));
  return std::ranges::all_of(split_words(text, " \t,;|\"-=_+:"), is_length_unit) &&
         !std::ranges::any_of(line, is_digit);
}

/// The fields of `line` if its numbers run 0, 1, 2, as pandas labels columns that have no names.
Fields numbering_in(std::string_view line, const TableShape& shape) {
  Fields fields;
  split_fields(line, shape.delimiter, fields);
  std::size_t numbers = 0;
  for (const std::string_view field : fields) {
    if (is_number(field) && field != std::to_string(numbers++)) return {};
  }
  return fields.size() == shape.fields && numbers >= 2 ? fields : Fields{};
}

/// Whether `row` is such labels, which is plain only if it starts empty or has a word above
/// numbers. If it may be, it is refused, or taken as a point with a note.
bool is_column_labels(const LineReader& row, const TableShape& shape, TablePreamble& preamble) {
  const Fields fields = numbering_in(row.line(), shape);
  if (fields.empty()) return false;
  const Place& place = row.place();
  const std::string quoted = excerpt(row.line());
  const auto is_missing = [&](std::size_t column) { return column > 0 && fields[column].empty(); };
  if (std::ranges::any_of(shape.numeric, is_missing)) return false;  // a damaged row
  if (fields[0].empty() || !fits_shape(row.line(), shape)) {
    preamble.notes.push_back(place.note("took ", quoted, " as column labels, not as a point"));
    return true;
  }
  if (shape.delimiter != blanks && shape.all_decimals) {
    place.fail(quoted, " may be column labels or a point; replace it with names such as x,y,z, ",
               "or write the point with decimals");
  }
  preamble.notes.push_back(place.note("took ", quoted, " as a point, not as column labels"));
  return false;
}

/// R's write.table and a printed DataFrame give the column of row numbers no name.
bool take_as_short_header(std::string_view text, const Place& place, const TableShape& shape,
                          TablePreamble& preamble) {
  Names names = split_names(text, shape.delimiter);
  if (!shape.numbered || names.size() + 1 != shape.width || !has_x_and_y(names)) return false;
  names.emplace(names.begin());
  preamble.names = std::move(names);
  preamble.header = place;
  preamble.header_is_comment = false;
  preamble.notes.push_back(place.note("the header is one name short, so column 1 labels the rows"));
  return true;
}

/// Between single blanks, pandas writes nothing for the name of its index or for an empty column.
/// The names then match the columns in number, but not in place.
void realign_past_empty_column(std::string_view header, std::string_view row,
                               const TableShape& shape, TablePreamble& preamble) {
  Names& names = preamble.names;
  const auto count_blanks = [](std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, ' '));
  };
  const std::size_t gap = row.ends_with(' ') ? row.size() - 1 : row.find("  ");
  if (shape.delimiter != blanks || !header.starts_with(' ') || gap == std::string_view::npos ||
      count_blanks(header) != names.size() || count_blanks(row) != names.size() ||
      !parse_count(row.substr(0, row.find(' '))) || names_row_number(names.front())) {
    return;
  }
  const auto empty = names.begin() + static_cast<std::ptrdiff_t>(count_blanks(row.substr(0, gap)));
  const bool loses_axis = axis_named(*empty).has_value();
  if (loses_axis && !shape.numbered) return;  // just stray blanks
  if (loses_axis || !shape.numbered) {
    preamble.misfit_header = preamble.header;
    names.clear();
    return;
  }
  preamble.notes.push_back(
      preamble.header.note("took column 1 as row numbers and ", excerpt(*empty), " as empty"));
  names.erase(empty);
  names.emplace(names.begin());
}

/// Picks the header from the lines above the rows: the last that names x and y, else the last with
/// a name for each column. The others, comments aside, are titles.
class HeaderSearch {
 public:
  /// True if `line` names x and y.
  bool add(const Line& line, const TableShape& shape, TablePreamble& preamble) {
    if (lower_case(line.text).find("lattice=\"") != std::string::npos) {
      line.place.fail("a Lattice belongs on the second line of an XYZ file, under the count");
    }
    if (!line.comment) plain_lines_.emplace_back(line.text, line.place);
    Names names = column_names(line, shape);
    const bool names_axes = has_x_and_y(names);
    // A comment with the right number of words never displaces a real header.
    const bool displaces = !line.comment || preamble.names.empty() || preamble.header_is_comment;
    if (names_axes || (!names.empty() && displaces && !has_x_and_y(preamble.names))) {
      preamble.names = std::move(names);
      preamble.header = line.place;
      preamble.header_is_comment = line.comment;
    }
    return names_axes;
  }

  void finish(std::string_view first_row, const TableShape& shape, TablePreamble& preamble) {
    const auto header = std::ranges::find(plain_lines_, preamble.header.line,
                                          [](const auto& line) { return line.second.line; });
    if (!preamble.names.empty() && header != plain_lines_.end()) {
      realign_past_empty_column(header->first, first_row, shape, preamble);
      plain_lines_.erase(header);
    }
    if (plain_lines_.empty()) return;
    if (const auto [text, place] = plain_lines_.back();
        !has_x_and_y(preamble.names) && is_axis_header(text)) {
      if (take_as_short_header(text, place, shape, preamble)) {
        plain_lines_.pop_back();
      } else {
        preamble.misfit_header = place;
      }
    }
    NotedLines titles;
    for (const auto& [text, place] : plain_lines_) titles.add(text, place);
    titles.report("passed over", "as a title", "as titles", preamble.notes);
  }

 private:
  std::vector<std::pair<std::string, Place>> plain_lines_;
};

}  // namespace

TablePreamble read_preamble(LineReader& lines, const TableShape& shape) {
  TablePreamble preamble;
  HeaderSearch search;
  bool under_header = false;
  for (LineReader next = lines; next.next_filled(); lines = next) {
    const std::string_view text = next.line();
    if (preamble.names.empty()) preamble.header = next.place();
    if (const auto comment = comment_text(text)) {
      if (fits_shape(*comment, shape)) {
        preamble.commented_rows.add(text, next.place());
      } else {
        search.add({.text = *comment,
                    .place = next.place(),
                    .comment = true,
                    .slashed = text.starts_with("//")},
                   shape, preamble);
      }
    } else if (parse_count(text) && !preamble.count) {
      preamble.count = RowCount{.rows = *parse_count(text), .place = next.place()};
    } else if (!is_decoration(text)) {
      if (under_header) break;
      const bool labels = is_column_labels(next, shape, preamble);
      if (!labels && resembles_row(text, shape)) break;
      under_header = search.add({.text = text, .place = next.place()}, shape, preamble) || labels;
    }
  }
  LineReader first_row = lines;
  search.finish(first_row.next_filled() ? first_row.line() : "", shape, preamble);
  return preamble;
}

}  // namespace kith::io
