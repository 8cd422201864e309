#include "table_rows.hpp"

#include <algorithm>
#include <utility>

namespace kith::io {
namespace {

/// A spreadsheet's sums have the shape of a point, and only their label gives them away.
void refuse_summary_row(const Fields& row, const Place& place) {
  const std::string_view label = row.front();
  if (label.size() >= 3 && label.front() >= 'A' &&
      is_one_of(lower_case(label.substr(0, label.find(':'))),
                {"total", "totals", "subtotal", "grand total", "sum", "mean", "average", "summe",
                 "gesamt", "somme", "suma", "totale"})) {
    place.fail("a row labelled ", excerpt(label),
               " is not taken for a point; remove it, or start it with #");
  }
}

}  // namespace

void NotedLines::add(std::string_view line, const Place& place) {
  if (count++ == 0) {
    first = place;
    first_text = excerpt(line);
  }
}

void NotedLines::report(std::string_view verb, std::string_view one, std::string_view many,
                        std::vector<std::string>& notes) const {
  if (count == 1) notes.push_back(first.note(verb, " ", first_text, " ", one));
  if (count > 1) {
    notes.push_back(first.note(verb, " ", first_text, " and ", count - 1, " more ", many));
  }
}

TableRows::TableRows(LineReader lines, const TableShape& shape, std::size_t width,
                     NotedLines commented_rows)
    : lines_(std::move(lines)),
      shape_(&shape),
      width_(width),
      commented_rows_(std::move(commented_rows)) {}

bool TableRows::next() {
  std::size_t blank_rows = 0;
  while (lines_.next()) {
    if (const auto comment = comment_text(lines_.line())) {
      if (fits_shape(*comment, *shape_)) commented_rows_.add(lines_.line(), lines_.place());
      continue;
    }
    if (!split_fields(lines_.line(), shape_->delimiter, fields_)) join_quoted_lines();
    const std::size_t filled = filled_width(fields_);
    if (filled == 0) {
      ++blank_rows;
      continue;
    }
    if (fields_.size() < width_ || filled > width_) {
      place().fail("expected ", width_, " columns as in other rows, but found ", filled, " in ",
                   excerpt(lines_.line()));
    }
    refuse_summary_row(fields_, place());
    if (blank_rows >= 2 && started_ && !second_block_) second_block_ = place();
    started_ = true;
    cut_row_.add(fields_.back(), lines_);
    return true;
  }
  return false;
}

/// A quoted field may hold line breaks. A stray quote must not swallow rows in that way.
void TableRows::join_quoted_lines() {
  constexpr std::size_t most_lines = 256;
  const Place opening = place();
  joined_rows_.add(lines_.line(), opening);
  joined_ = lines_.line();
  while (place().line - opening.line < most_lines && lines_.next()) {
    const bool closes = std::ranges::count(lines_.line(), '"') % 2 == 1;
    if (!closes && fits_shape(lines_.line(), *shape_)) break;
    joined_.append(1, '\n').append(lines_.line());
    if (split_fields(joined_, shape_->delimiter, fields_)) return;
  }
  opening.fail("a quote is not closed on this line");
}

void TableRows::add_notes(std::vector<std::string>& notes) const {
  commented_rows_.report("passed over", "as a comment, though it has the form of a row",
                         "as comments, though they have the form of rows", notes);
  joined_rows_.report("joined", "to the next line, since a quote is open",
                      "to their next lines, since quotes are open", notes);
  if (second_block_) {
    notes.push_back(
        second_block_->note("a new block starts after two blank rows, but all blocks ",
                            "are read as one set of points; split the file to part them"));
  }
  cut_row_.add_note(notes);
}

}  // namespace kith::io
