// The keys that the benchmarks sort.
#pragma once

#include <string>

#include "kith/sorting.hpp"

namespace kith::benchmarks {

enum class Spread { random, sorted, reversed, equal, few };

/// The finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

template <std::unsigned_integral Key>
struct Keys {
  Index count;
  Spread spread = Spread::random;
  int bits = 8 * sizeof(Key);

  std::string name() const {
    constexpr std::array spreads{"random", "sorted", "reversed", "equal", "few"};
    const bool millions = count >= 1000000;
    return describe("u", bits, "-", spreads[static_cast<int>(spread)], "/",
                    count / (millions ? 1000000 : 1000), millions ? "M" : "k");
  }

  /// Sorted keys cover the whole range, as random ones do. "Few" is 16 distinct keys.
  constexpr Key operator[](Index i) const {
    const Key largest = ~Key{0} >> (8 * sizeof(Key) - bits);
    const auto random = [=](std::uint64_t seed) {
      return static_cast<Key>(scramble(seed + 1)) & largest;
    };
    switch (spread) {
      case Spread::sorted: return largest / count * i;
      case Spread::reversed: return largest / count * (count - i);
      case Spread::equal: return random(0);
      case Spread::few: return random(scramble(i) % 16);
      case Spread::random: break;
    }
    return random(i);
  }

  /// Writes the keys, and their positions as values, in the context's memory.
  void write(Context& context, Key* keys, Index* values) const {
    for_each(context, count, [=, *this](Index i) {
      keys[i] = (*this)[i];
      values[i] = i;
    });
  }
};

}  // namespace kith::benchmarks
