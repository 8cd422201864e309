// Codes written out bit by bit, and the pairings of types that tests run over.
#pragma once

#include <gmock/gmock.h>

#include <random>

#include "kith/morton.hpp"
#include "support/contexts.hpp"

namespace kith::testing {

template <std::size_t dimensions>
std::uint64_t interleave(const std::array<std::uint32_t, dimensions>& cell) {
  std::uint64_t code = 0;
  for (int bit = 63 / dimensions; bit-- > 0;)
    for (const std::uint32_t coordinate : cell) code = code << 1 | (coordinate >> bit & 1);
  return code;
}

template <MortonCode C, LatticeCoordinate T>
struct Pairing {
  using Code = C;
  using Coordinate = T;
};

template <MortonCode... Codes>
using PairingsOf =
    ::testing::Types<Pairing<Codes, float>..., Pairing<Codes, double>...,
                     Pairing<Codes, std::uint32_t>..., Pairing<Codes, std::uint64_t>...,
                     Pairing<Codes, std::int64_t>...>;
using Pairings = PairingsOf<std::uint32_t, std::uint64_t>;

template <Coordinate T>
Box<T> cube(T low, T high) {
  return {{low, low, low}, {high, high, high}};
}

/// Whole coordinates below `limit`.
template <Coordinate T, std::size_t dimensions>
std::vector<std::array<T, dimensions>> whole_points(std::size_t count, std::uint32_t limit) {
  std::mt19937 random(5);
  std::vector<std::array<T, dimensions>> points(count);
  for (auto& point : points)
    for (T& value : point) value = static_cast<T>(random() % limit);
  return points;
}

}  // namespace kith::testing
