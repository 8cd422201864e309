// Finding the delimiter and the columns of a text table.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "fields.hpp"
#include "source.hpp"

namespace kith::io {

/// What the rows of a text table look like.
struct TableShape {
  char delimiter = blanks;
  std::size_t fields = 0;            ///< in a usual row
  std::size_t width = 0;             ///< without the empty columns that follow the last value
  std::vector<std::size_t> numeric;  ///< the columns in which numbers were seen, ascending
  std::size_t row_bytes = 0;         ///< on average, with the line ending
  bool numbered = false;  ///< there are several rows, and each starts with its number, from 0 or 1
  bool all_decimals = false;  ///< in the last sampled row, every number has a decimal mark
};

/// The shape that a header of x and y gives the first rows, else the one that explains the most
/// numbers in them. None unless some early line holds two numbers.
std::optional<TableShape> infer_shape(const Source& source);

/// Whether `line` holds two numbers or more and nothing else, under some delimiter.
bool holds_only_numbers(std::string_view line);

/// Whether `line` has the fields of a row, and numbers where the rows have them.
bool fits_shape(std::string_view line, const TableShape& shape);

/// Whether `line` is a row of the table, even a damaged one, rather than a title or a header.
bool resembles_row(std::string_view line, const TableShape& shape);

}  // namespace kith::io
