// Cutting text into lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "source.hpp"
#include "text.hpp"

namespace kith::io {

/// Steps through lines that end in LF, CRLF or CR. A copy remembers a position.
class LineReader {
 public:
  explicit LineReader(Source source)
      : text_(source.bytes),
        place_(source.place()),
        next_lf_(position_of('\n')),
        next_cr_(position_of('\r')) {}

  /// Moves to the next line; false at the end of the text.
  bool next() {
    if (position_ >= text_.size()) {
      return false;
    }
    if (next_lf_ < position_) {
      next_lf_ = position_of('\n');
    }
    if (next_cr_ < position_) {
      next_cr_ = position_of('\r');
    }
    const std::size_t end = std::min(next_lf_, next_cr_);
    line_ = text_.substr(position_, end - position_);
    position_ = std::min(end + (next_cr_ + 1 == next_lf_ ? 2 : 1), text_.size());
    ++place_.line;
    return true;
  }

  /// Moves to the next line that holds more than blanks.
  bool next_filled() {
    while (next()) {
      if (!trimmed(line_).empty()) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] const Place& place() const { return place_; }

  /// All that follows the current line.
  [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }

 private:
  [[nodiscard]] std::size_t position_of(char c) const {
    return std::min(text_.find(c, position_), text_.size());
  }

  std::string_view text_;
  std::string_view line_;
  Place place_;
  std::size_t position_ = 0;
  // Kept between lines, so that the ending which a file lacks is looked for only once.
  std::size_t next_lf_;
  std::size_t next_cr_;
};

}  // namespace kith::io
