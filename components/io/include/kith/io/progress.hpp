// Following a long read.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <string_view>

#include "kith/buffer/execution/targets.hpp"

namespace kith::io {

struct ReadProgress {
  std::string_view file;
  std::uint64_t position = 0;         ///< in bytes
  std::optional<std::uint64_t> size;  ///< unknown while a pipe is still being read
};

/// Called on the reading thread after each block. What it throws ends the read.
using ProgressCallback = std::function<void(const ReadProgress&)>;

/// A line that shows how far a read has got. It appears only on a terminal and only after `delay`,
/// and the destructor erases it. Pass it to a PointFile with std::ref.
class KITH_API TerminalProgress {
 public:
  explicit TerminalProgress(std::FILE* stream = stderr,
                            std::chrono::milliseconds delay = std::chrono::milliseconds(500));
  TerminalProgress(const TerminalProgress&) = delete;
  TerminalProgress& operator=(const TerminalProgress&) = delete;
  ~TerminalProgress();

  void operator()(const ReadProgress& progress);

 private:
  std::FILE* terminal_;  // null if the stream is anything else
  std::chrono::steady_clock::time_point next_update_;
  int width_ = 0;  // of the widest line so far
};

}  // namespace kith::io
