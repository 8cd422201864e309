// The files that a search reads, with its options applied.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "commands.hpp"

namespace kith::cli {

/// Points in open space. Queries have the same number of dimensions.
template <Precision Real>
struct Inputs {
  io::PointCloud<Real> points;
  std::optional<io::PointCloud<Real>> queries;
};

using AnyInputs = std::variant<Inputs<float>, Inputs<double>>;

/// Reads in the precision that `options` asks for, else in the wider that the files store.
/// What the readers have to say is left in each set's notes.
AnyInputs read_inputs(const CommonOptions& options);

/// The files that an output must not replace.
std::vector<std::filesystem::path> input_paths(const CommonOptions& options);

}  // namespace kith::cli
