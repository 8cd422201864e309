// Writing a list of pairs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "kith/buffer/execution/targets.hpp"
#include "kith/io/output_file.hpp"

namespace kith::io {

/// Writes (i, j) rows in the order given, in the format that the path's extension names:
/// `.npy`, an array of uint32 with shape (rows, 2), or `.csv`, under the header `i,j`.
/// The file appears on commit() and never replaces one of `inputs`.
class KITH_API PairWriter {
 public:
  /// Throws the FileError that the constructor would throw for this path, and creates nothing.
  static void check_path(const std::filesystem::path& path,
                         std::span<const std::filesystem::path> inputs = {});

  PairWriter(const std::filesystem::path& path, std::uint64_t rows,
             std::span<const std::filesystem::path> inputs = {});

  void add(std::uint32_t i, std::uint32_t j);

  /// Throws std::logic_error unless exactly `rows` pairs were added.
  void commit();

 private:
  enum class Format : std::uint8_t { npy, csv };
  static Format format_of(const std::filesystem::path& path);

  Format format_;
  OutputFile file_;
  std::uint64_t promised_rows_;
  std::uint64_t added_rows_ = 0;
  std::string pending_;
};

}  // namespace kith::io
