// Noticing that a file stops in the middle of a number.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "line_reader.hpp"
#include "number_reader.hpp"

namespace kith::io {

inline std::string cut_short_note(const Place& place) {
  return place.note("the line has no ending, so it may be cut short");
}

/// People often leave a last line without an ending, so that alone says nothing. Its last number
/// must also have fewer decimals than those of all the first rows or, if they have none, digits.
class CutRowWatch {
 public:
  /// `last_field` ends the row that `lines` is on.
  void add(std::string_view last_field, const LineReader& lines) {
    if (lines.lacks_ending()) {
      if (rows_ > 0 && is_short(last_field) && lines.line().ends_with(last_field) &&
          is_number(last_field)) {
        note_ = cut_short_note(lines.place());
      }
    } else if (rows_ < sampled_rows) {
      ++rows_;
      shortest_ = std::min(shortest_, last_field.size());
      shortest_fraction_ = std::min(shortest_fraction_, fraction_length(last_field));
    }
  }

  void add_note(std::vector<std::string>& notes) const {
    if (!note_.empty()) notes.push_back(note_);
  }

 private:
  static constexpr std::size_t sampled_rows = 64;

  static std::size_t fraction_length(std::string_view field) {
    return field.size() - std::min(field.find_first_of(".,"), field.size());
  }

  [[nodiscard]] bool is_short(std::string_view field) const {
    return shortest_fraction_ > 0 ? fraction_length(field) < shortest_fraction_
                                  : field.size() < shortest_;
  }

  std::size_t rows_ = 0;
  std::size_t shortest_ = std::string_view::npos;
  std::size_t shortest_fraction_ = std::string_view::npos;
  std::string note_;
};

}  // namespace kith::io
