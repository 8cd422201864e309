#include "kith/io/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "text.hpp"

namespace kith::io {
namespace {

constexpr std::chrono::milliseconds between_updates(100);
constexpr std::uint64_t megabyte = 1'000'000;

/// Short enough for one row of a terminal, since a carriage return cannot undo a wrapped line.
std::string progress_line(const ReadProgress& progress) {
  constexpr std::size_t longest_name = 50;
  const std::string name =
      excerpt(std::filesystem::path(progress.file).filename().string()).substr(0, longest_name);
  if (!progress.size) return join("reading ", name, ": ", progress.position / megabyte, " MB");
  const std::uint64_t percent =
      100 * progress.position / std::max<std::uint64_t>(*progress.size, 1);
  return join("reading ", name, ": ", percent, "% of ", *progress.size / megabyte, " MB");
}

}  // namespace

TerminalProgress::TerminalProgress(std::FILE* stream, std::chrono::milliseconds delay)
    : terminal_(isatty(fileno(stream)) == 1 ? stream : nullptr),
      next_update_(std::chrono::steady_clock::now() + delay) {}

TerminalProgress::~TerminalProgress() {
  if (width_ == 0) return;
  std::fprintf(terminal_, "\r%*s\r", width_, "");
  std::fflush(terminal_);
}

void TerminalProgress::operator()(const ReadProgress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (terminal_ == nullptr || now < next_update_) return;
  next_update_ = now + between_updates;
  const std::string line = progress_line(progress);
  width_ = std::max(width_, static_cast<int>(line.size()));
  std::fprintf(terminal_, "\r%-*s", width_, line.c_str());
  std::fflush(terminal_);
}

}  // namespace kith::io
