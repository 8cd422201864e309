// Cutting text into lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "source.hpp"
#include "text.hpp"
#include "window.hpp"

namespace kith::io {

/// Steps through lines that end in LF, CRLF or CR, after any byte-order mark. A copy remembers a
/// position. Throws FileError on reaching a line that has a zero byte.
class LineReader {
 public:
  explicit LineReader(const Source& source);

  /// Moves to the next line; false at the end of the text.
  bool next() {
    if (position_ >= text_.size() && !fetch_lines()) {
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

  /// Valid until this reader moves on.
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] const Place& place() const { return place_; }

  /// Whether the file stops on the current line, without ending it.
  [[nodiscard]] bool lacks_ending() const {
    return !line_.empty() && line_.data() + line_.size() == text_.data() + text_.size();
  }

  /// Where the next line starts, and the number of bytes from there on.
  [[nodiscard]] std::uint64_t offset() const { return text_offset_ + position_; }
  [[nodiscard]] std::uint64_t bytes_left() const { return window_.source().size() - offset(); }

 private:
  /// Replaces text_ with the whole lines that follow it; false if there are none.
  bool fetch_lines();

  [[nodiscard]] std::size_t position_of(char c) const {
    return std::min(text_.find(c, position_), text_.size());
  }

  Window window_;
  Place place_;
  std::uint64_t text_offset_;
  std::string_view text_;
  std::string_view line_;
  std::size_t position_ = 0;
  // Kept between lines, so that the ending which a file lacks is looked for only once a block.
  std::size_t next_lf_ = 0;
  std::size_t next_cr_ = 0;
};

}  // namespace kith::io
