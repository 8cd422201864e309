// The line that names a table's columns.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kith::io {

using Names = std::vector<std::string>;

/// The fields of `text` up to the last that is filled, without their units.
Names split_names(std::string_view text, char delimiter);

bool has_x_and_y(std::span<const std::string> names);

/// Whether `line` names an x and a y column, under some delimiter.
bool is_axis_header(std::string_view line);

}  // namespace kith::io
