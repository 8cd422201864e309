// Writing a file safely.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "kith/buffer/execution/targets.hpp"

namespace kith::io {

class Draft;

/// Throws FileError if `path` is one of `inputs` under any name, is not an ordinary file, lies in
/// no folder or may not be written. Creates nothing, so it can be called before a long computation.
KITH_API void check_output_path(const std::filesystem::path& path,
                                std::span<const std::filesystem::path> inputs);

/// A file that appears whole on commit(), or not at all. Until then an older file at `path` is
/// untouched. Failures are thrown as FileError.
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
  std::unique_ptr<Draft> draft_;
};

}  // namespace kith::io
