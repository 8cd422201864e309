// The line that names a table's columns.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kith::io {

using Names = std::vector<std::string>;

/// The fields of `text` up to the last that is filled, without their units or a leading "1:".
Names split_names(std::string_view text, char delimiter);

/// The names in `text` if there are `fewest` to `most`, else none. A header typed by hand need not
/// use the rows' `delimiter`, if it names x and y.
Names fitting_names(std::string_view text, char delimiter, std::size_t fewest, std::size_t most);

bool names_row_number(std::string_view name);

bool has_x_and_y(std::span<const std::string> names);

/// Whether `line` names an x and a y column, under some delimiter.
bool is_axis_header(std::string_view line);

}  // namespace kith::io
