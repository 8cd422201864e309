// A lattice whose neighbours follow from integer arithmetic, in a kernel and at any size.
#pragma once

#include <cmath>

#include "kith/buffer.hpp"
#include "kith/geometry.hpp"

namespace kith::testing {

/// The integer points of a cube, and those within a whole squared distance of each other.
struct Cube {
  int side;
  int squared_range;
  bool periodic = false;  // the side must then be over twice the range
  bool with_self = false;

  constexpr Index size() const { return static_cast<Index>(side * side * side); }
  double cutoff() const { return std::sqrt(squared_range + 0.25); }
  constexpr std::array<int, 3> place(Index i) const {
    const auto number = static_cast<int>(i);
    return {number / side / side, number / side % side, number % side};
  }

  Buffer<Vec3<float>> points(Context& context) const {
    Buffer<Vec3<float>> made(context, size());
    for_each(context, size(), [cube = *this, out = made.data()](Index i) {
      const auto at = cube.place(i);
      out[i] = {static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])};
    });
    return made;
  }

  constexpr int squared_distance(Index i, Index j) const {
    int sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int apart = place(i)[axis] - place(j)[axis];
      sum += apart * apart;
    }
    return sum;
  }

  /// A row's length and the sum of a hash of its entries.
  struct Digest {
    Offset length = 0;
    std::uint64_t hashes = 0;

    constexpr void add(Index j) {
      const std::uint64_t spread = (j + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
      hashes += (spread ^ spread >> 32U) * spread;
      ++length;
    }
    friend constexpr bool operator==(const Digest&, const Digest&) = default;
  };

  constexpr Digest digest_of_row(Index i) const {
    int reach = 0;
    while ((reach + 1) * (reach + 1) <= squared_range) ++reach;
    const auto at = place(i);
    const auto low = [&](int from) { return periodic || from > reach ? -reach : -from; };
    const auto high = [&](int from) {
      return periodic || from + reach < side ? reach : side - 1 - from;
    };
    const auto wrapped = [&](int to) { return (to + side) % side; };
    Digest digest;
    for (int x = low(at[0]); x <= high(at[0]); ++x)
      for (int y = low(at[1]); y <= high(at[1]); ++y)
        for (int z = low(at[2]); z <= high(at[2]); ++z)
          if (const int squared = x * x + y * y + z * z;
              squared <= squared_range && (with_self || squared > 0))
            digest.add(static_cast<Index>((wrapped(at[0] + x) * side + wrapped(at[1] + y)) * side +
                                          wrapped(at[2] + z)));
    return digest;
  }
};

}  // namespace kith::testing
