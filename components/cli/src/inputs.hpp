// The files that a search reads, with its options applied.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "commands.hpp"

namespace kith::cli {

/// Queries have the points' number of dimensions, and lie in their cell.
template <Precision Real>
struct Inputs {
  io::PointCloud<Real> points;
  std::optional<io::PointCloud<Real>> queries;
  std::optional<PeriodicCell> cell;  ///< unset in open space
};

using AnyInputs = std::variant<Inputs<float>, Inputs<double>>;

/// Reads in the precision that `options` asks for, else in the wider that the files store.
/// What the readers have to say is left in each set's notes. A long read shows its progress on
/// standard error, if that is a terminal.
AnyInputs read_inputs(const CommonOptions& options);

/// The files that an output must not replace.
std::vector<std::filesystem::path> input_paths(const CommonOptions& options);

}  // namespace kith::cli
