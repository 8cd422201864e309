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
  std::string_view last_sample;      ///< one of the usual rows
};

/// The shape that explains the most numbers in the first rows, if any line holds two of them.
std::optional<TableShape> infer_shape(Source source);

/// Whether `line` holds two numbers or more and nothing else, under some delimiter.
bool holds_only_numbers(std::string_view line);

/// Whether `line` is a row of the table, even a damaged one, rather than a title or a header.
bool resembles_row(std::string_view line, const TableShape& shape);

}  // namespace kith::io
