// The exception for files that cannot be read or written.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "kith/buffer/execution/targets.hpp"

namespace kith::io {

/// A file that cannot be read or written. The message is "FILE: cause" or "FILE:LINE: cause".
class KITH_API FileError : public std::runtime_error {
 public:
  FileError(std::string_view file, const std::string& cause)
      : std::runtime_error(std::string(file) + ": " + cause) {}

  /// Lines are numbered from 1.
  FileError(std::string_view file, std::size_t line, const std::string& cause)
      : FileError(std::string(file) + ':' + std::to_string(line), cause) {}
};

}  // namespace kith::io
