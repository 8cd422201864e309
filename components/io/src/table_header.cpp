#include "table_header.hpp"

#include <algorithm>

#include "columns.hpp"
#include "fields.hpp"

namespace kith::io {
namespace {

/// The length of the "2:" in "2:x", or 0.
std::size_t numbering_length(std::string_view name) {
  const std::size_t colon = name.find(':');
  return colon != std::string_view::npos && parse_count(name.substr(0, colon)) ? colon + 1 : 0;
}

}  // namespace

Names split_names(std::string_view text, char delimiter) {
  const std::string line = without_brackets(text);
  Fields fields;
  split_fields(line, delimiter, fields);
  fields.resize(filled_width(fields));
  Names names;
  for (const std::string_view field : fields) {
    const std::size_t numbering = numbering_length(field);
    if (delimiter == blanks && numbering > 0 && numbering == field.size()) continue;  // "2: x"
    names.emplace_back(trimmed(field.substr(numbering)));
  }
  return names;
}

Names fitting_names(std::string_view text, char delimiter, std::size_t fewest, std::size_t most) {
  const auto fits = [=](const Names& names) {
    return names.size() >= fewest && names.size() <= most;
  };
  for (const char separator : {delimiter, ',', ';', blanks}) {
    if (Names names = split_names(text, separator); fits(names) && has_x_and_y(names)) return names;
  }
  if (Names names = split_names(text, delimiter); fits(names)) return names;
  return {};
}

bool names_row_number(std::string_view name) {
  return is_one_of(lower_case(name), {"", "id", "index", "idx", "unnamed: 0"});
}

bool has_x_and_y(std::span<const std::string> names) {
  const auto has = [&](std::size_t axis) {
    return std::ranges::any_of(names, [=](const auto& name) { return axis_named(name) == axis; });
  };
  return has(0) && has(1);
}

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

}  // namespace kith::io
