// Cutting a line of text into fields.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace kith::io {

using Fields = std::vector<std::string_view>;

/// As a delimiter: any run of spaces and tabs.
constexpr char blanks = ' ';

/// Replaces `fields` with those of `line`, less their padding and quotes. A # begins a comment
/// after a number and a blank or, between `blanks`, at the start of a field. False if a quote is
/// left open.
bool split_fields(std::string_view line, char delimiter, Fields& fields);

/// Replaces `fields` with the runs between blanks, for formats without quotes or comments.
void split_at_blanks(std::string_view line, Fields& fields);

/// The number of fields up to the last that is not empty.
std::size_t filled_width(std::span<const std::string_view> fields);

/// What follows the #, %, !, // or ``` that makes `line` a comment, if it is one.
std::optional<std::string_view> comment_text(std::string_view line);

}  // namespace kith::io
