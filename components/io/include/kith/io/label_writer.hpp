// Writing a label for each point.
#pragma once

#include "kith/io/table_writer.hpp"

namespace kith::io {

/// Writes one column, `label`, as TableWriter does; in .npy it is int64. The highest uint32, which
/// stands for no group, is written as -1.
KITH_API void write_labels(const std::filesystem::path& path, std::span<const std::uint32_t> labels,
                           std::span<const std::filesystem::path> inputs = {});

}  // namespace kith::io
