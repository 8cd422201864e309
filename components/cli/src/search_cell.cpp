#include "search_cell.hpp"

namespace kith::cli {
namespace {

constexpr std::array<bool, 3> open_space{};

Vec3<double> vector_of(const std::array<double, 9>& lattice, std::size_t axis) {
  return {lattice.at(3 * axis), lattice.at((3 * axis) + 1), lattice.at((3 * axis) + 2)};
}

std::array<bool, 3> periodic_axes(const StatedCell& in_file, int dimensions,
                                  const CommonOptions& options, std::vector<std::string>& notes) {
  if (options.periodic) {
    if (options.cell && options.periodic == open_space) {
      notes.emplace_back("--cell is not used, since --pbc leaves every axis open");
    }
    return *options.periodic;
  }
  if (!options.cell) return in_file.periodic;
  if (dimensions == 2 && vector_of(*options.cell, 2) != Vec3<double>{}) {
    notes.emplace_back("the third vector of --cell is not used, since the points are 2-D");
  }
  return {true, true, dimensions == 3};
}

}  // namespace

std::optional<PeriodicCell> search_cell(const StatedCell& in_file, int dimensions,
                                        const CommonOptions& options,
                                        std::vector<std::string>& notes) {
  const std::array<bool, 3> periodic = periodic_axes(in_file, dimensions, options, notes);
  if (periodic == open_space) return std::nullopt;
  const auto& lattice = options.cell ? options.cell : in_file.lattice;
  if (!lattice) {
    throw io::FileError(options.file.string(),
                        std::string(options.periodic ? "--pbc" : "its pbc") +
                            " makes an axis periodic, but the file has no Lattice; give --cell, or "
                            "--pbc FFF for open space");
  }
  if (dimensions == 2 && periodic[2]) {
    throw io::FileError(
        options.file.string(),
        "the points are 2-D, but the third axis is periodic; open it, as with --pbc TTF");
  }
  return PeriodicCell{
      .vectors = {vector_of(*lattice, 0), vector_of(*lattice, 1), vector_of(*lattice, 2)},
      .periodic = periodic};
}

bool contradicts(const StatedCell& stated, const std::optional<PeriodicCell>& cell) {
  if (stated.periodic == open_space) return false;
  if (!cell || cell->periodic != stated.periodic) return true;
  for (std::size_t axis = 0; stated.lattice && axis < 3; ++axis) {
    if (stated.periodic.at(axis) && vector_of(*stated.lattice, axis) != cell->vectors.at(axis)) {
      return true;
    }
  }
  return false;
}

std::string cell_source(const CommonOptions& options) {
  return options.cell ? "--cell" : options.file.string();
}

}  // namespace kith::cli
