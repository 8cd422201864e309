// Which columns of a LAMMPS dump hold an atom's position.
#pragma once

#include <cstddef>
#include <optional>

#include "columns.hpp"
#include "lammps_head.hpp"

namespace kith::io {

struct LammpsColumns {
  Columns point;
  std::optional<std::size_t> id;
  bool scaled = false;      ///< the coordinates are fractions of the box's vectors
  bool follows_box = true;  ///< no coordinate was asked for in another axis's place
};

LammpsColumns choose_lammps_columns(const LammpsHead& head, const ReadOptions& options);

}  // namespace kith::io
