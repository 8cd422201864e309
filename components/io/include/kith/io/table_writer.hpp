// Writing a table of numbers. The writers of pairs and of labels are built on it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "kith/buffer/execution/targets.hpp"
#include "kith/io/output_file.hpp"

namespace kith::io {

struct TableLayout {
  enum class Type : std::uint8_t { uint32, int64, float64 };

  std::string_view header;  ///< the columns' names, between commas
  Type type;                ///< of every value in .npy
};

/// Writes in the format that the path's extension names: `.npy`, an array with shape (rows,
/// columns) or for one column (rows,); or `.csv`, under a header.
/// The file appears on commit() and never replaces one of `inputs`.
class KITH_API TableWriter {
 public:
  /// Throws the FileError that the constructor would throw for this path, and creates nothing.
  static void check_path(const std::filesystem::path& path,
                         std::span<const std::filesystem::path> inputs = {});

  TableWriter(const std::filesystem::path& path, TableLayout layout, std::uint64_t rows,
              std::span<const std::filesystem::path> inputs = {});

  /// Adds a row: the integers, then the reals. Throws std::logic_error unless they fill just the
  /// layout's columns, and its type can hold reals if there are any.
  void add(std::span<const std::int64_t> integers, std::span<const double> reals = {});

  /// Throws std::logic_error unless exactly `rows` rows were added.
  void commit();

 private:
  bool is_npy_;
  TableLayout::Type type_;
  std::size_t columns_;
  OutputFile file_;
  std::uint64_t promised_rows_;
  std::uint64_t added_rows_ = 0;
  std::string pending_;
};

}  // namespace kith::io
