// The periodic cell of a search, from its file and its options.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith::cli {

/// What a file says of its cell.
struct StatedCell {
  std::optional<std::array<double, 9>> lattice;
  std::array<bool, 3> periodic{};
};

/// Unset if every axis is open. Throws if an axis is periodic and there is no cell; the vectors are
/// left to the library to check. Adds to `notes` what it does not use of --cell.
std::optional<PeriodicCell> search_cell(const StatedCell& in_file, int dimensions,
                                        const CommonOptions& options,
                                        std::vector<std::string>& notes);

/// Whether `stated` is periodic, in another way than `cell`.
bool contradicts(const StatedCell& stated, const std::optional<PeriodicCell>& cell);

/// "--cell", or the name of the file that the vectors came from.
std::string cell_source(const CommonOptions& options);

}  // namespace kith::cli
