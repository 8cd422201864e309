// The items above the atoms in a frame of a LAMMPS text dump.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frames.hpp"
#include "line_reader.hpp"

namespace kith::io {

constexpr std::string_view lammps_item = "ITEM:";

struct LammpsBox {
  std::array<double, 9> vectors{};  ///< a, b and c, one after another
  std::array<double, 3> origin{};
  std::optional<std::array<bool, 3>> periodic;  ///< old dumps do not say
  Place place;
};

struct LammpsHead {
  RowCount count;
  LammpsBox box;
  std::vector<std::string> names;  ///< of the columns
  Place names_place;
};

/// Reads from the current line to "ITEM: ATOMS".
LammpsHead parse_lammps_head(LineReader& lines);

}  // namespace kith::io
