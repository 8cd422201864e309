// Which columns of an XYZ frame hold its points.
#pragma once

#include "columns.hpp"
#include "fields.hpp"
#include "line_reader.hpp"
#include "xyz_comment.hpp"

namespace kith::io {

/// `head` is on the comment line, and `first_row` on `row`. The cell in `comment` follows the axes.
Columns choose_xyz_columns(XyzComment& comment, const LineReader& head, const Fields& row,
                           const LineReader& first_row, std::uint64_t rows,
                           const ReadOptions& options, std::vector<std::string>& notes);

}  // namespace kith::io
