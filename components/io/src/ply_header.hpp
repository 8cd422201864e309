// The header of a PLY file.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "binary_scalar.hpp"
#include "line_reader.hpp"

namespace kith::io {

struct PlyProperty {
  std::string name;
  ScalarType type;                        ///< of the value, or of each item of a list
  std::optional<ScalarType> length_type;  ///< for a list
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
  Place place;  ///< where the header declares it
};

struct PlyHeader {
  std::optional<std::endian> order;  ///< none for text
  std::vector<PlyElement> elements;
  std::size_t vertex_element = 0;

  [[nodiscard]] const PlyElement& vertices() const { return elements[vertex_element]; }
};

/// Reads up to and including end_header. Refuses counts that the rest of the file cannot hold.
PlyHeader parse_ply_header(LineReader& lines);

}  // namespace kith::io
