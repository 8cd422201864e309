#include "line_reader.hpp"

namespace kith::io {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t longest_line_mib = 16;

/// `text` up to and including its last line ending.
std::string_view whole_lines(std::string_view text) {
  const std::size_t last = text.find_last_of("\r\n");
  return text.substr(0, last == none ? 0 : last + 1);
}

}  // namespace

LineReader::LineReader(const Source& source)
    : window_(source),
      place_(source.place()),
      text_offset_(source.head(byte_order_mark.size()) == byte_order_mark ? byte_order_mark.size()
                                                                          : 0) {}

bool LineReader::fetch_lines() {
  if (bytes_left() == 0) return false;
  text_offset_ = offset();
  position_ = 0;
  text_ = line_ = {};
  const Place next_line{.file = place_.file, .line = place_.line + 1};
  for (std::size_t wanted = block_size; text_.empty(); wanted *= 2) {
    if (wanted > longest_line_mib << 20U) {
      next_line.fail("the line is longer than ", longest_line_mib, " MiB; give each point a line");
    }
    const std::string_view bytes = window_.from(text_offset_, wanted);
    // A zero byte is a fault only once it is reached: binary data may follow a header of text.
    if (const std::size_t zero = bytes.find('\0'); zero != none) {
      text_ = whole_lines(bytes.substr(0, zero));
      if (text_.empty()) {
        next_line.fail("has a zero byte, so this is a binary or damaged file, or UTF-16 without ",
                       "a byte-order mark; save text as UTF-8");
      }
    } else if (bytes.size() == bytes_left()) {
      text_ = bytes;
    } else {  // the LF of a last CR may be in the next block
      text_ = whole_lines(bytes.substr(0, bytes.size() - (bytes.ends_with('\r') ? 1 : 0)));
    }
  }
  next_lf_ = position_of('\n');
  next_cr_ = position_of('\r');
  return true;
}

}  // namespace kith::io
