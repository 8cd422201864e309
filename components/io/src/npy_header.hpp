// The header of NumPy's .npy format, versions 1.0 to 3.0.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "binary_scalar.hpp"
#include "source.hpp"

namespace kith::io {

constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyArray {
  ScalarType type;
  std::endian order = std::endian::little;
  bool fortran_order = false;
  std::vector<std::uint64_t> shape;
  std::uint64_t data_offset = 0;  ///< what follows is just what the type and the shape demand
};

NpyArray parse_npy(const Source& source);

/// All that precedes the data of a C-ordered matrix whose type NumPy spells `descr`. One column
/// makes a vector.
std::string make_npy_header(std::string_view descr, std::uint64_t rows, std::uint64_t columns);

}  // namespace kith::io
