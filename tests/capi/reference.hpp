// Every pair and shift, one by one. Coordinates are sixteenths, so all the arithmetic is exact.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "capi/handles.hpp"

namespace kith::testing {

/// i, j and the shift, numbered from 0.
using Link = std::array<int, 5>;
using Links = std::vector<Link>;

inline constexpr kith_cell skewed_slab{{{4, 0, 0}, {1, 4, 0}, {0, 0, 0}}, {0, 0, 1}};

/// Numbers from 0 to below `sixteenths` / 16.
template <class Real>
std::vector<Real> draw(int count, unsigned seed, unsigned sixteenths = 64) {
  std::mt19937 random(seed);
  std::vector<Real> numbers(count);
  for (Real& number : numbers) number = static_cast<Real>(random() % sixteenths) / 16;
  return numbers;
}

template <class Real>
struct Scene {
  std::vector<Real> points;
  std::vector<Real> queries = {};
  const kith_cell* cell = nullptr;

  const std::vector<Real>& homes() const { return queries.empty() ? points : queries; }

  double separation(const Link& link, int axis) const {
    double apart = points[3 * link[1] + axis] - homes()[3 * link[0] + axis];
    for (int k = 0; k < 3 && cell != nullptr; ++k) apart += link[2 + k] * cell->vectors[k][axis];
    return apart;
  }

  double square(const Link& link) const {
    double sum = 0;
    for (int axis = 0; axis < 3; ++axis) sum += separation(link, axis) * separation(link, axis);
    return sum;
  }

  /// Sorted. A negative `cutoff(i, j)` leaves the pair out. Only a and b repeat.
  Links links(const std::function<double(int, int)>& cutoff) const {
    Links found;
    const int reach = cell != nullptr ? 2 : 0;
    for (int i = 0; 3 * i < std::ssize(homes()); ++i)
      for (int j = 0; 3 * j < std::ssize(points); ++j)
        if (const double limit = cutoff(i, j); limit >= 0 && (i != j || !queries.empty()))
          for (int a = -reach; a <= reach; ++a)
            for (int b = -reach; b <= reach; ++b)
              if (square({i, j, a, b, 0}) <= limit * limit) found.push_back({i, j, a, b, 0});
    return found;
  }

  Links links(double cutoff) const {
    return links([=](int, int) { return cutoff; });
  }
};

inline kith_arrays arrays_of(const Session& session) {
  kith_arrays arrays{};
  EXPECT_OK(kith_get_arrays(session.list, session.memory, &arrays));
  return arrays;
}

/// The list's entries, as they are stored.
inline Links stored_links(const Session& session) {
  const kith_arrays arrays = arrays_of(session);
  const auto offsets = session.get(arrays.offsets, arrays.rows + 1);
  const auto indices = session.get(arrays.indices, arrays.entries);
  const auto shifts = arrays.shifts != nullptr ? session.get(arrays.shifts, 3 * arrays.entries)
                                               : std::vector<int32_t>(3 * arrays.entries);
  EXPECT_EQ(offsets.front(), session.first);
  EXPECT_EQ(offsets.back(), arrays.entries + session.first);
  Links links;
  for (int i = 0; i < arrays.rows; ++i)
    for (int64_t at = offsets[i] - session.first; at < offsets[i + 1] - session.first; ++at)
      links.push_back({i, indices.at(at) - session.first, shifts[3 * at], shifts[3 * at + 1],
                       shifts[3 * at + 2]});
  return links;
}

inline Links sorted_links(const Session& session) {
  Links links = stored_links(session);
  std::ranges::sort(links);
  return links;
}

}  // namespace kith::testing
