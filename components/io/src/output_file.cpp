#include "kith/io/output_file.hpp"

#include <unistd.h>

#include <string>
#include <system_error>

#include "draft.hpp"
#include "kith/io/file_error.hpp"

namespace kith::io {
namespace {

namespace fs = std::filesystem;

/// Where `path` leads, even through a link to a file that is not there yet.
fs::path target_of(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = fs::absolute(path);
  std::error_code absent;
  for (int links = 0; fs::is_symlink(target, absent); ++links) {
    if (links == most_links) throw FileError(path.string(), "is a link that leads in a circle");
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

}  // namespace

void check_output_path(const fs::path& path, std::span<const fs::path> inputs) {
  if (path.empty()) throw FileError("''", "is not the name of a file");
  std::error_code absent;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(path, input, absent)) {
      throw FileError(path.string(), "is an input of this run; choose another output file");
    }
  }
  const bool exists = fs::exists(path, absent);
  if (exists && !fs::is_regular_file(path, absent)) {
    throw FileError(path.string(), "is not an ordinary file");
  }
  const fs::path folder = target_of(path).parent_path();
  if (!fs::is_directory(folder, absent)) {
    throw FileError(path.string(), "there is no folder " + folder.string());
  }
  // A rename would replace even a file that is protected against writing.
  if (access(folder.c_str(), W_OK) != 0 || (exists && access(path.c_str(), W_OK) != 0)) {
    throw FileError(path.string(), "cannot write: " + system_cause());
  }
}

OutputFile::OutputFile(const fs::path& path, std::span<const fs::path> inputs) {
  check_output_path(path, inputs);
  draft_ = std::make_unique<Draft>(target_of(path), path.string());
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) { draft_->write(bytes); }

void OutputFile::commit() { draft_->publish(); }

}  // namespace kith::io
