// Trees and bytes that several tests of RadixTree share.
#pragma once

#include <random>

#include "kith/radixtree/karras.hpp"
#include "support/contexts.hpp"
#include "support/refusal.hpp"

namespace kith::testing::karras {

using ::testing::ElementsAre;
using Ids = std::vector<Index>;
using Flags = std::vector<std::uint8_t>;
/// The pairing that tests use where the types make no difference.
using SmallTree = RadixTree<std::uint32_t, float>;

template <LatticeCoordinate T>
std::vector<Vec3<T>> nine_points() {
  return {{4, 4, 0}, {0, 0, 4}, {6, 4, 4}, {0, 2, 0}, {6, 2, 0},
          {0, 0, 4}, {4, 6, 0}, {2, 0, 0}, {0, 2, 4}};
}

/// The top five bits of its codes are the eight keys of Karras's example.
template <MortonCode Code = std::uint32_t, LatticeCoordinate T = float>
RadixTree<Code, T> nine_point_tree(Context& context, const RadixTreeOptions& options = {}) {
  return {context, Box<T>{{0, 0, 0}, {8, 8, 8}}, nine_points<T>(), options};
}

inline Flags all_flags_but(std::size_t nodes, const Ids& unset) {
  Flags flags(nodes, 1);
  for (const Index node : unset) flags[node] = 0;
  return flags;
}

template <class Object>
std::vector<std::byte> record_of(const Object& object) {
  std::vector<std::byte> bytes;
  serialise(object, bytes);
  return bytes;
}

template <MortonCode Code = std::uint32_t, LatticeCoordinate T = float>
RadixTree<Code, T> tree_from(Context& context, std::span<const std::byte> bytes) {
  return read_tree<Code, T>(context, bytes);
}

/// Calls `body<Code, T>()` for all ten pairings.
template <class Body>
void for_each_pairing(const Body& body) {
  const auto with = [&]<class... Ts>() {
    (body.template operator()<std::uint32_t, Ts>(), ...);
    (body.template operator()<std::uint64_t, Ts>(), ...);
  };
  with.template operator()<float, double, std::uint32_t, std::uint64_t, std::int64_t>();
}

/// Points in clusters of many sizes, with duplicates, in and round the cube from -1 to 1.
template <Precision T>
std::vector<Vec3<T>> clumps(std::size_t count, std::mt19937& random) {
  const auto unit = [&] { return static_cast<T>(random() % 2000001) / 1000000 - 1; };
  std::vector<Vec3<T>> points;
  while (points.size() < count) {
    const bool is_fresh = points.empty() || random() % 4 == 0;
    Vec3<T> point = is_fresh ? Vec3<T>{} : points[random() % points.size()];
    const T spread = is_fresh ? T{1.125} : std::ldexp(T{1}, -static_cast<int>(random() % 26));
    for (T& coordinate : point) coordinate += spread * unit();
    points.push_back(point);
  }
  return points;
}

}  // namespace kith::testing::karras
