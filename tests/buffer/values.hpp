// Inputs and operators that the tests of the algorithms share.
#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "kith/buffer.hpp"
#include "support/contexts.hpp"
#include "support/refusal.hpp"

namespace kith::testing {

/// Whole numbers below `limit`, or of any 32 bits if it is zero.
template <Portable T = Index>
std::vector<T> random_numbers(std::size_t count, Index limit = 0) {
  std::mt19937 random(7);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(limit == 0 ? random() : random() % limit);
  return values;
}

/// Numbers of both signs and many sizes, whose sum changes with almost any regrouping.
template <Precision Real>
std::vector<Real> rough_reals(std::size_t count) {
  std::mt19937 random(11);
  std::uniform_real_distribution<Real> fraction(-1, 1);
  std::vector<Real> values(count);
  for (Real& value : values) value = fraction(random) * static_cast<Real>(1 << random() % 12);
  return values;
}

/// x -> scale * x + shift. Composing these is associative and not commutative.
template <Portable T>
struct Affine {
  T scale = 1;
  T shift = 0;

  friend bool operator==(const Affine&, const Affine&) = default;
};

struct Compose {
  template <Portable T>
  constexpr Affine<T> operator()(const Affine<T>& first, const Affine<T>& then) const {
    return {then.scale * first.scale, then.scale * first.shift + then.shift};
  }
};

/// Odd scales, so that no map forgets those before it.
inline std::vector<Affine<Index>> random_maps(std::size_t count) {
  std::vector<Affine<Index>> maps;
  maps.reserve(count);
  for (const Index number : random_numbers(count)) maps.push_back({number | 1, number >> 9});
  return maps;
}

/// Reflections and small shifts, which compose without rounding.
inline std::vector<Affine<double>> random_real_maps(std::size_t count) {
  std::vector<Affine<double>> maps;
  maps.reserve(count);
  for (const int number : random_numbers<int>(count, 200))
    maps.push_back({number % 2 == 0 ? 1.0 : -1.0, static_cast<double>(number)});
  return maps;
}

template <Portable T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

}  // namespace kith::testing
