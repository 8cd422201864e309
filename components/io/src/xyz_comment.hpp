// The key=value line of extended XYZ.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "place.hpp"

namespace kith::io {

/// What the second line of an extended XYZ frame says. Plain XYZ leaves all of it empty.
struct XyzComment {
  std::optional<std::array<double, 9>> lattice;
  std::array<bool, 3> periodic{};
  std::vector<std::string> names;  ///< one a column: the name of its property
};

/// Reads the keys Lattice, pbc and Properties, in any case, and ignores other text.
/// `most_columns` bounds what Properties may claim.
XyzComment parse_xyz_comment(std::string_view line, std::size_t most_columns, const Place& place);

}  // namespace kith::io
