#include <cerrno>
#include <random>
#include <string>
#include <system_error>

#include "kith/io/file_error.hpp"
#include "kith/io/output_file.hpp"

namespace kith::io {

namespace fs = std::filesystem;

void check_output_path(const fs::path& path, std::span<const fs::path> inputs) {
  std::error_code absent;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(path, input, absent)) {
      throw FileError(path.string(), "is an input of this run; choose another output file");
    }
  }
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    throw FileError(path.string(), "is not an ordinary file");
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), absent)) {
    throw FileError(path.string(), "there is no folder " + path.parent_path().string());
  }
}

OutputFile::OutputFile(const fs::path& path, std::span<const fs::path> inputs) : path_(path) {
  check_output_path(path, inputs);
  target_ = fs::weakly_canonical(path);
  // A rename is atomic only within one file system, so the draft shares the target's folder.
  draft_ = target_.parent_path() / (".kith-" + std::to_string(std::random_device{}()) + ".draft");
  stream_.open(draft_, std::ios::binary);
  require_good_stream();
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  stream_ << bytes;
  require_good_stream();
}

void OutputFile::commit() {
  stream_.close();
  require_good_stream();
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) {
    throw FileError(path_.string(), "cannot write: " + error.message());
  }
}

void OutputFile::require_good_stream() const {
  if (stream_.fail()) {
    throw FileError(path_.string(), "cannot write: " + std::generic_category().message(errno));
  }
}

}  // namespace kith::io
