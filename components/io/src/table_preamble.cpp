#include "table_preamble.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"

namespace kith::io {
namespace {

using Names = std::vector<std::string>;

struct Line {
  std::string_view text;  ///< without a comment's mark
  Place place;
  bool comment = false;
};

Names split_names(std::string_view text, char delimiter) {
  const std::string line = without_brackets(text);
  Fields fields;
  split_fields(line, delimiter, fields);
  fields.resize(filled_width(fields));
  return {fields.begin(), fields.end()};
}

bool has_x_and_y(const Names& names) {
  const auto has = [&](std::size_t axis) {
    return std::ranges::any_of(names, [=](const auto& name) { return axis_named(name) == axis; });
  };
  return has(0) && has(1);
}

/// The names in `line` if there is one for each column, else none. A header typed by hand need not
/// use the rows' delimiter, and in a comment it may follow a label, as in "# columns: x y z".
Names fitting_names(const Line& line, const TableShape& shape) {
  std::vector<std::string_view> spellings{line.text};
  if (const std::size_t label = line.text.find(": "); line.comment && label != std::string::npos) {
    spellings.insert(spellings.begin(), line.text.substr(label + 2));
  }
  for (const std::string_view text : spellings) {
    for (const char delimiter : {shape.delimiter, ',', blanks}) {
      Names names = split_names(text, delimiter);
      if (names.size() >= shape.width && names.size() <= shape.fields &&
          (delimiter == shape.delimiter || has_x_and_y(names))) {
        return names;
      }
    }
  }
  return {};
}

/// A rule, an empty spreadsheet row or a row of units.
bool is_decoration(std::string_view line) {
  const std::string text = lower_case(without_brackets(line));
  return std::ranges::all_of(split_words(text, " \t,;|\"-=_+"), is_length_unit) &&
         !std::ranges::any_of(line, is_digit);
}

/// Whether `line` is "0,1,2", which pandas writes above columns that have no names.
bool is_numbering(std::string_view line, const TableShape& shape, std::size_t first_column) {
  Fields fields;
  split_fields(line, shape.delimiter, fields);
  if (shape.delimiter == blanks || fields.size() != shape.fields) {
    return false;
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (fields[column] != (column < first_column ? "" : std::to_string(column - first_column))) {
      return false;
    }
  }
  return true;
}

void refuse_doubtful_first_row(const LineReader& row, const TableShape& shape) {
  const auto points = static_cast<std::size_t>(std::ranges::count(shape.last_sample, '.'));
  if (points == shape.fields && is_numbering(row.line(), shape, 0)) {
    row.place().fail(excerpt(row.line()), " may be column labels or a point; replace it with ",
                     "names such as x,y,z, or write the point with decimals");
  }
}

std::vector<Line> lines_above_rows(LineReader& lines, const TableShape& shape,
                                   TablePreamble& preamble) {
  std::vector<Line> above;
  bool under_header = false;
  for (LineReader next = lines; next.next_filled(); lines = next) {
    const std::string_view text = next.line();
    preamble.header = next.place();
    if (const auto comment = comment_text(text)) {
      above.push_back({.text = *comment, .place = next.place(), .comment = true});
    } else if (parse_count(text) && !preamble.count) {
      preamble.count = parse_count(text);
      preamble.count_place = next.place();
    } else if (!is_decoration(text)) {
      const bool indexed_numbering = !under_header && is_numbering(text, shape, 1);
      if (!indexed_numbering && (under_header || resembles_row(text, shape))) {
        if (!under_header) {
          refuse_doubtful_first_row(next, shape);
        }
        break;
      }
      above.push_back({.text = text, .place = next.place()});
      under_header = indexed_numbering || has_x_and_y(fitting_names(above.back(), shape));
    }
  }
  return above;
}

/// The last line that names x and y, else the last with a name for each column; else null.
const Line* find_header(std::span<const Line> above, const TableShape& shape) {
  const Line* naming_axes = nullptr;
  const Line* fitting = nullptr;
  for (const Line& line : above) {
    const Names names = fitting_names(line, shape);
    naming_axes = has_x_and_y(names) ? &line : naming_axes;
    // A comment with the right number of words never displaces a real header.
    if (!names.empty() && (!line.comment || fitting == nullptr || fitting->comment)) {
      fitting = &line;
    }
  }
  return naming_axes != nullptr ? naming_axes : fitting;
}

}  // namespace

bool is_axis_header(std::string_view line) {
  // A sentence has blanks too, but other words between its x and its y.
  const Names words = split_names(line, blanks);
  const auto x_then_y = [](const std::string& first, const std::string& second) {
    return axis_named(first) == 0U && axis_named(second) == 1U;
  };
  return std::ranges::adjacent_find(words, x_then_y) != words.end() ||
         std::ranges::any_of(std::string_view(",;\t|"), [=](char delimiter) {
           return has_x_and_y(split_names(line, delimiter));
         });
}

TablePreamble read_preamble(LineReader& lines, const TableShape& shape) {
  TablePreamble preamble;
  const std::vector<Line> above = lines_above_rows(lines, shape, preamble);
  const Line* const header = find_header(above, shape);
  if (header != nullptr) {
    preamble.names = fitting_names(*header, shape);
    preamble.header = header->place;
    preamble.header_is_comment = header->comment;
  }
  std::vector<Line> titles;
  for (const Line& line : above) {
    if (lower_case(line.text).find("lattice=\"") != std::string::npos) {
      line.place.fail("a Lattice belongs on the second line of an XYZ file, under the count");
    }
    if (!line.comment && &line != header) {
      titles.push_back(line);
    }
  }
  if (!titles.empty() && !has_x_and_y(preamble.names) && is_axis_header(titles.back().text)) {
    preamble.misfit_header = titles.back().place;
  }
  if (!titles.empty()) {
    preamble.notes.push_back(titles.front().place.note(
        "passed over ", excerpt(titles.front().text),
        titles.size() == 1 ? " as a title" : join(" and ", titles.size() - 1, " more as titles")));
  }
  return preamble;
}

}  // namespace kith::io
