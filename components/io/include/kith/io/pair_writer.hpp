// Writing a list of pairs.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "kith/buffer/execution/targets.hpp"
#include "kith/io/output_file.hpp"

namespace kith::io {

enum class PairColumns : std::uint8_t {
  indices,             ///< i,j; uint32 in .npy
  indices_and_shifts,  ///< i,j,sa,sb,sc; int64 in .npy, which holds any index and any shift
};

/// Writes rows in the order given, in the format that the path's extension names: `.npy`, an array
/// with shape (rows, columns), or `.csv`, under a header.
/// The file appears on commit() and never replaces one of `inputs`.
class KITH_API PairWriter {
 public:
  /// Throws the FileError that the constructor would throw for this path, and creates nothing.
  static void check_path(const std::filesystem::path& path,
                         std::span<const std::filesystem::path> inputs = {});

  PairWriter(const std::filesystem::path& path, std::uint64_t rows,
             std::span<const std::filesystem::path> inputs = {},
             PairColumns columns = PairColumns::indices);

  /// Each throws std::logic_error unless it fills just the writer's columns.
  void add(std::uint32_t i, std::uint32_t j);
  void add(std::uint32_t i, std::uint32_t j, const std::array<std::int32_t, 3>& shift);

  /// Throws std::logic_error unless exactly `rows` pairs were added.
  void commit();

 private:
  enum class Format : std::uint8_t { npy, csv };
  static Format format_of(const std::filesystem::path& path);
  template <std::integral Value, std::size_t Count>
  void add_row(PairColumns columns, const std::array<Value, Count>& row);

  Format format_;
  PairColumns columns_;
  OutputFile file_;
  std::uint64_t promised_rows_;
  std::uint64_t added_rows_ = 0;
  std::string pending_;
};

}  // namespace kith::io
