// Places in a file, for messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "kith/io/file_error.hpp"
#include "text.hpp"

namespace kith::io {

/// Where a message points: a file and, unless it is 0, a line.
struct Place {
  std::string_view file;
  std::size_t line = 0;

  template <MessagePart... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    if (line == 0) {
      throw FileError(file, join(parts...));
    }
    throw FileError(file, line, join(parts...));
  }

  /// A remark for PointCloud::notes.
  template <MessagePart... Parts>
  [[nodiscard]] std::string note(const Parts&... parts) const {
    return line == 0 ? join(file, ": ", parts...) : join(file, ":", line, ": ", parts...);
  }
};

}  // namespace kith::io
