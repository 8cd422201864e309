// An open file of the C library.
#pragma once

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

namespace kith::io {

struct StreamCloser {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};

using Stream = std::unique_ptr<std::FILE, StreamCloser>;

/// Why the last call to the system failed.
inline std::string system_cause() { return std::generic_category().message(errno); }

}  // namespace kith::io
