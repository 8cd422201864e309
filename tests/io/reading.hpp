// Shorthand for reading files held in strings, and for making binary ones.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <initializer_list>
#include <string>
#include <vector>

#include "kith/io.hpp"

namespace kith::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Values = std::vector<double>;

/// The file is called "in" in messages.
template <Precision Real = double>
io::PointCloud<Real> read(const std::string& bytes, const io::ReadOptions& options = {}) {
  return io::PointFile("in", bytes).read<Real>(options);
}

/// The message with which the file is refused.
template <Precision Real = double>
std::string refusal(const std::string& bytes, const io::ReadOptions& options = {},
                    const std::string& name = "in") {
  try {
    return "accepted: " +
           testing::PrintToString(io::PointFile(name, bytes).read<Real>(options).coordinates);
  } catch (const io::FileError& error) {
    return error.what();
  }
}

struct BadFile {
  std::string bytes;
  std::string message;  ///< how the refusal starts
};

inline void expect_refusals(std::initializer_list<BadFile> files) {
  for (const BadFile& file : files) {
    EXPECT_THAT(refusal(file.bytes), testing::StartsWith(file.message)) << file.bytes;
  }
}

template <Portable T>
std::string binary(std::initializer_list<T> values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const T value : values) {
    auto stored = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(stored);
    bytes.append(stored.data(), stored.size());
  }
  return bytes;
}

inline std::string npy(const std::string& descr, const std::string& shape, const std::string& data,
                       bool fortran_order = false, char version = 1) {
  const std::string dictionary = "{'descr': '" + descr +
                                 "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                                 ", 'shape': " + shape + ", }\n";
  const std::string length = binary({static_cast<std::uint32_t>(dictionary.size())});
  return std::string("\x93NUMPY") + version + '\0' + length.substr(0, version == 1 ? 2 : 4) +
         dictionary + data;
}

}  // namespace kith::test
