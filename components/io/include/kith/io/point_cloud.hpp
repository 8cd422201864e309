// What reading a point file takes and gives.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kith/buffer/execution/types.hpp"

namespace kith::io {

/// One frame of a point file, in host memory and in the file's order, except that the atoms of a
/// LAMMPS dump are in order of id. Every number is finite.
template <Precision Real>
struct PointCloud {
  std::vector<Real> coordinates;                 ///< xyzxyz, or xyxy in two dimensions
  int dimensions = 3;                            ///< 2 or 3
  std::vector<Real> radii;                       ///< one a point if asked for, else none
  std::optional<std::array<double, 9>> lattice;  ///< the cell's vectors, one after another
  std::array<bool, 3> periodic{};                ///< along each of those vectors
  std::vector<std::string> notes;                ///< what was left unread or assumed, for a person

  [[nodiscard]] std::size_t size() const {
    return coordinates.size() / static_cast<std::size_t>(dimensions);
  }
};

/// Which part of a file to read.
struct ReadOptions {
  /// The columns of x, y and, in three dimensions, z: each a name or a number counted from 1.
  /// A fourth is the radius. Empty leaves the choice to the file.
  std::vector<std::string> columns{};
  /// Counted from 0. Without it the first frame is read, and a note says if there are more.
  std::optional<std::size_t> frame{};
  /// Also read a radius for each point; a file without one is refused.
  bool radii = false;
};

}  // namespace kith::io
