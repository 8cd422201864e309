#include "table_header.hpp"

#include <algorithm>

#include "columns.hpp"
#include "fields.hpp"

namespace kith::io {

Names split_names(std::string_view text, char delimiter) {
  const std::string line = without_brackets(text);
  Fields fields;
  split_fields(line, delimiter, fields);
  fields.resize(filled_width(fields));
  return {fields.begin(), fields.end()};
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
