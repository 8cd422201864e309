#include "xyz_columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "table_header.hpp"

namespace kith::io {
namespace {

using Axes = std::vector<std::size_t>;

Axes position_columns(std::span<const std::string> names) {
  Axes axes;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (is_one_of(lower_case(names[column]), {"pos", "position", "positions"})) {
      axes.push_back(column);
    }
  }
  return axes;
}

/// The names in a comment line that heads the columns of `row`, or none if it is prose.
Names header_names(std::string_view line, const Fields& row) {
  Names names = fitting_names(comment_text(line).value_or(line), blanks, row.size(), row.size());
  if (!has_x_and_y(names)) return {};
  const auto column_of = [&](std::size_t axis) {
    return std::ranges::find_if(names, [=](const auto& name) { return axis_named(name) == axis; });
  };
  // As in "x y z coordinates" or "periodic in x y", above a species and three numbers.
  const bool prose =
      !is_number(row[0]) &&
      (axis_named(names[0]) || (column_of(2) == names.end() && column_of(0) != names.begin() + 1 &&
                                !names_row_number(names[1])));
  return prose ? Names{} : names;
}

/// Plain XYZ is a species and the coordinates, though some programs leave the species out.
Axes usual_columns(const Fields& row) {
  if (row.size() <= 3 && is_number(row[0])) return row.size() == 2 ? Axes{0, 1} : Axes{0, 1, 2};
  return row.size() == 3 ? Axes{1, 2} : Axes{1, 2, 3};
}

/// Which columns hold only unsigned whole numbers, in the first of the `rows` from `lines` on.
std::vector<bool> whole_columns(LineReader lines, std::uint64_t rows, std::size_t width) {
  constexpr std::uint64_t sampled_rows = 64;
  std::vector<bool> whole(width, true);
  Fields row;
  for (std::uint64_t i = 0; i < std::min(rows, sampled_rows); ++i) {
    if (i > 0 && !lines.next_filled()) break;
    split_at_blanks(lines.line(), row);
    if (row.size() != width) break;
    for (std::size_t column = 0; column < width; ++column) {
      if (!parse_count(row[column])) whole[column] = false;
    }
  }
  return whole;
}

/// Throws unless the rows, of which `first_row` is on `row`, can only mean the usual columns.
void require_usual_columns(const Fields& row, const LineReader& first_row, std::uint64_t rows) {
  const Place& place = first_row.place();
  const bool numeric_species = is_number(row[0]);
  if (row.size() < (numeric_species ? 2U : 3U)) {
    place.fail("expected a species and its coordinates, but found ", row.size(), " columns");
  }
  if (row.size() <= 3) return;
  const std::vector<bool> whole = whole_columns(first_row, rows, row.size());
  if (numeric_species && !whole[0]) {
    place.fail("the columns are ambiguous: column 1, where XYZ has the species, may be x; ",
               "choose the coordinates with --columns");
  }
  if (row.size() == 4 || !whole[1]) return;
  // A program writes x, y and z alike, so whole numbers before decimals are likely ids or types.
  const auto decimals_from = [&](std::size_t first) {
    return first + 2 < row.size() && !whole[first] && !whole[first + 1] && !whole[first + 2] &&
           is_number(row[first + 2]);
  };
  const bool one_extra_decimal = row.size() == 5 && whole[2] && whole[3] && !whole[4];
  if (numeric_species ? !one_extra_decimal : decimals_from(2) || decimals_from(3)) {
    place.fail(
        "the columns are ambiguous: there are ", row.size(), ", and column 2 may or may ",
        "not be x; choose the coordinates with --columns, or name each column in the comment line");
  }
}

/// The axes of a comment that names every column of `row` but the species, or none.
Axes axes_after_species(const LineReader& head, const Fields& row) {
  const std::string_view text = comment_text(head.line()).value_or(head.line());
  Axes axes = named_axes(fitting_names(text, blanks, row.size() - 1, row.size() - 1), head.place());
  for (std::size_t& column : axes) ++column;
  return axes;
}

/// Says that the usual columns were taken, wherever a comment or a row suggests others.
void question_usual_columns(const LineReader& head, const Fields& row,
                            std::vector<std::string>& notes) {
  if (row.size() <= 3) return;
  const Axes named = axes_after_species(head, row);
  if (named == usual_columns(row)) return;
  if (named.size() == 3) {
    head.place().fail("the columns are ambiguous: this comment may put x in column ", named[0] + 1,
                      "; choose the coordinates with --columns, or name the species' column too");
  }
  const Names words = split_names(head.line(), blanks);
  const bool omits_z = has_x_and_y(words) && std::ranges::none_of(words, [](const auto& word) {
                         return axis_named(word) == 2U;
                       });
  if (row.size() > 4 || is_number(row[0]) || omits_z) {
    notes.push_back(head.place().note("took column 1 of ", row.size(), " as the species, and 2, 3 ",
                                      "and 4 as x, y and z; --columns chooses"));
  }
}

/// Gives the cell the order in which `chosen` takes the file's `own` axes, if that is another.
void reorder_cell(XyzComment& comment, const Axes& chosen, Axes own, const Place& place,
                  std::vector<std::string>& notes) {
  const auto is_own = [&](std::size_t column) { return std::ranges::count(own, column) > 0; };
  if (own.size() > 3 || !std::ranges::all_of(chosen, is_own)) {
    own = chosen;
    std::ranges::sort(own);
  }
  Axes order;
  for (const std::size_t column : chosen) {
    order.push_back(static_cast<std::size_t>(std::ranges::find(own, column) - own.begin()));
  }
  if (order.size() == 2) order.push_back(3 - order[0] - order[1]);
  if (std::ranges::is_sorted(order)) return;
  const XyzComment given = comment;
  for (std::size_t i = 0; i < 3; ++i) comment.periodic.at(i) = given.periodic.at(order[i]);
  if (!given.lattice) return;
  std::array<double, 9> lattice{};
  for (std::size_t i = 0; i < lattice.size(); ++i) {
    lattice.at(i) = given.lattice->at((3 * order[i / 3]) + order[i % 3]);
  }
  comment.lattice = lattice;
  notes.push_back(place.note("reordered the Lattice and pbc as --columns reorders the axes"));
}

}  // namespace

Columns choose_xyz_columns(XyzComment& comment, const LineReader& head, const Fields& row,
                           const LineReader& first_row, std::uint64_t rows,
                           const ReadOptions& options, std::vector<std::string>& notes) {
  const bool extended = !comment.names.empty();
  const Names names = extended ? comment.names : header_names(head.line(), row);
  const Axes own = extended ? position_columns(names) : usual_columns(row);
  Axes chosen = own;
  if (!options.columns.empty()) {
    chosen =
        requested_columns(options, names, extended ? names.size() : row.size(), first_row.place());
  } else if (extended) {
    if (own.size() != 2 && own.size() != 3) {
      head.place().fail(
          "Properties has no pos:R:3 or pos:R:2; choose the coordinates with --columns");
    }
  } else if (names.empty()) {
    require_usual_columns(row, first_row, rows);
    question_usual_columns(head, row, notes);
  } else {
    chosen = named_axes(names, head.place());
    // The words "x y z coordinates" may stand above an atomic number and three decimals.
    if (axis_named(names[0]) && row.size() == 4 &&
        whole_columns(first_row, rows, 4) == std::vector{true, false, false, false}) {
      head.place().fail("the columns are ambiguous: column 1 may be a species, though this ",
                        "comment names an axis there; choose the coordinates with --columns");
    }
    if (chosen.size() == 2 && row.size() > 2) {
      notes.push_back(
          head.place().note("no column is called z, so the points are two-dimensional"));
    }
  }
  Columns columns = with_radius(std::move(chosen), options, names, head.place());
  columns.assumed = options.columns.empty() && names.empty();
  if (!options.columns.empty()) reorder_cell(comment, columns.axes, own, head.place(), notes);
  return columns;
}

}  // namespace kith::io
