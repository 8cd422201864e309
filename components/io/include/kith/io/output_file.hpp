// Writing a file safely.
#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

#include "kith/buffer/execution/targets.hpp"

namespace kith::io {

/// Throws FileError if `path` is one of `inputs` under any name, is not an ordinary file, or lies
/// in no folder. Creates nothing, so it can be called before a long computation.
KITH_API void check_output_path(const std::filesystem::path& path,
                                std::span<const std::filesystem::path> inputs);

/// A file that appears whole or not at all: bytes go to a neighbour that commit() renames.
/// Until then an older file at `path` is untouched. Failures are thrown as FileError.
class KITH_API OutputFile {
 public:
  OutputFile(const std::filesystem::path& path, std::span<const std::filesystem::path> inputs);
  OutputFile(const OutputFile&) = delete;
  OutputFile(OutputFile&&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void require_good_stream() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // path_ with its links followed
  std::filesystem::path draft_;
  std::ofstream stream_;
};

}  // namespace kith::io
