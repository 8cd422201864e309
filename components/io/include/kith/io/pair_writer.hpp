// Writing a list of pairs.
#pragma once

#include <array>
#include <optional>

#include "kith/io/table_writer.hpp"

namespace kith::io {

/// What follows i and j. In .npy all columns are float64 with distances, else int64 with shifts,
/// else uint32; each of those holds its columns exactly.
struct PairColumns {
  bool shifts = false;
  bool distances = false;
};

/// Writes rows in the order given, as TableWriter does.
class KITH_API PairWriter {
 public:
  PairWriter(const std::filesystem::path& path, std::uint64_t rows,
             std::span<const std::filesystem::path> inputs = {}, PairColumns columns = {});

  /// Throws std::logic_error unless it fills just the writer's columns.
  void add(std::uint32_t i, std::uint32_t j,
           const std::optional<std::array<std::int32_t, 3>>& shift = {},
           std::optional<double> distance = {});

  /// Throws std::logic_error unless exactly `rows` pairs were added.
  void commit() { table_.commit(); }

 private:
  TableWriter table_;
};

}  // namespace kith::io
