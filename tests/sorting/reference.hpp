// Test keys, and their order as the standard library finds it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "kith/sorting/sort_options.hpp"

namespace kith::testing {

template <SortKey Key>
using BitsOf = std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>;

enum class Spread { any_bits, extremes, clustered, equal, ascending, descending };
inline constexpr std::array every_spread{Spread::any_bits, Spread::extremes,  Spread::clustered,
                                         Spread::equal,    Spread::ascending, Spread::descending};

template <SortKey Key>
std::vector<Key> extreme_keys() {
  using Limits = std::numeric_limits<Key>;
  std::vector<Key> keys{0, 1, static_cast<Key>(-1), Limits::max(), Limits::lowest(), Limits::min()};
  if constexpr (std::floating_point<Key>)
    keys.insert(keys.end(), {-Key{0}, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(),
                             -Limits::quiet_NaN(), Limits::denorm_min(), -Limits::denorm_min(),
                             std::bit_cast<Key>(~BitsOf<Key>{0})});
  return keys;
}

template <SortKey Key>
std::vector<Key> make_keys(std::size_t count, Spread spread = Spread::any_bits) {
  std::mt19937_64 random(count);
  const std::vector<Key> extremes = extreme_keys<Key>();
  const auto from_bits = [](std::uint64_t bits) {
    return std::bit_cast<Key>(static_cast<BitsOf<Key>>(bits));
  };
  std::vector<Key> keys(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = random();
    switch (spread) {
      case Spread::any_bits: keys[i] = from_bits(bits); break;
      case Spread::extremes: keys[i] = extremes[bits % extremes.size()]; break;
      case Spread::clustered: keys[i] = from_bits(bits >> random() % 64); break;
      case Spread::equal: keys[i] = 7; break;
      case Spread::ascending: keys[i] = static_cast<Key>(i); break;
      case Spread::descending: keys[i] = static_cast<Key>(count - i); break;
    }
  }
  return keys;
}

template <SortKey Key>
bool comes_before(Key a, Key b, const SortOptions& options) {
  if constexpr (std::floating_point<Key>) {
    if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  } else {
    constexpr int width = 8 * sizeof(Key);
    BitsOf<Key> mask = 0;
    if (const int bits = options.end_bit.value_or(width) - options.begin_bit; bits > 0)
      mask = ~BitsOf<Key>{0} >> (width - bits) << options.begin_bit;
    a &= static_cast<Key>(mask);
    b &= static_cast<Key>(mask);
  }
  return options.descending ? b < a : a < b;
}

inline std::vector<Index> positions(std::size_t count) {
  std::vector<Index> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Sorts each range between neighbouring `bounds`; without any, all the keys.
template <SortKey Key>
std::vector<Index> stable_order(const std::vector<Key>& keys, const SortOptions& options = {},
                                std::vector<Offset> bounds = {}) {
  if (bounds.empty()) bounds = {0, keys.size()};
  std::vector<Index> order = positions(keys.size());
  for (std::size_t i = 1; i < bounds.size(); ++i)
    std::ranges::sort(std::span(order).subspan(bounds[i - 1], bounds[i] - bounds[i - 1]),
                      [&](Index a, Index b) {
                        return a < b ? !comes_before(keys[b], keys[a], options)
                                     : comes_before(keys[a], keys[b], options);
                      });
  return order;
}

template <Portable T>
std::vector<T> permuted(const std::vector<T>& values, const std::vector<Index>& order) {
  std::vector<T> result(order.size());
  std::ranges::transform(order, result.begin(), [&](Index i) { return values[i]; });
  return result;
}

/// Unlike ==, tells -0 from +0 and one NaN from another.
template <Portable T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  const auto bytes = std::as_bytes(std::span(a));
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(bytes.data(), b.data(), bytes.size()) == 0);
}

/// Values of any size, nearly all different.
template <Portable T>
std::vector<T> make_values(std::size_t count) {
  std::mt19937 random(3);
  std::vector<T> values(count);
  for (std::byte& byte : std::as_writable_bytes(std::span(values)))
    byte = static_cast<std::byte>(random());
  return values;
}

}  // namespace kith::testing
