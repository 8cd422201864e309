// The reference for searches with any option: every pair of points and every shift, one by one.
#pragma once

#include <compare>
#include <functional>
#include <ostream>

#include "support/all_pairs.hpp"

namespace kith::testing {

template <Precision Real>
struct Entry {
  Index i;
  Index j;
  Shift shift;
  Vec3<Real> separation;
  Real squared_distance;

  friend auto operator<=>(const Entry&, const Entry&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Entry& entry) {
    return out << "(" << entry.i << ", " << entry.j << "; " << entry.shift[0] << " "
               << entry.shift[1] << " " << entry.shift[2] << ")";
  }
};

template <Precision Real>
using Entries = std::vector<Entry<Real>>;

using Triple = std::array<long double, 3>;

inline Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline long double dot(const Triple& a, const Triple& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// The reciprocal vectors of the cell as given. Open axes take any vector that keeps it regular.
inline std::array<Triple, 3> reciprocal_of(const PeriodicCell& cell) {
  std::array<Triple, 3> vectors{{{1, 0.31L, 0.17L}, {-0.23L, 1, 0.41L}, {0.13L, -0.37L, 1}}};
  for (int k = 0; k < 3; ++k)
    if (cell.periodic[k]) vectors[k] = {cell.vectors[k][0], cell.vectors[k][1], cell.vectors[k][2]};
  std::array<Triple, 3> reciprocal{};
  for (int k = 0; k < 3; ++k) {
    reciprocal[k] = cross(vectors[(k + 1) % 3], vectors[(k + 2) % 3]);
    const long double volume = dot(reciprocal[k], vectors[k]);
    for (long double& part : reciprocal[k]) part /= volume;
  }
  return reciprocal;
}

/// The documented formula, written out apart from the library's.
template <Precision Real>
Entry<Real> entry_for(Index i, Index j, const Vec3<Real>& from, const Vec3<Real>& to,
                      const PeriodicCell& cell, const Shift& shift) {
  Vec3<Real> d{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto part = [&](int k) {
      return cell.periodic[k] ? static_cast<Real>(cell.vectors[k][axis]) : 0;
    };
    d[axis] = (to[axis] - from[axis]) +
              std::fma(Real(shift[0]), part(0),
                       std::fma(Real(shift[1]), part(1), Real(shift[2]) * part(2)));
  }
  return {i, j, shift, d, std::fma(d[0], d[0], std::fma(d[1], d[1], d[2] * d[2]))};
}

/// Appends every image of `to` within `cutoff` of `from`, in order of shift.
template <Precision Real>
void add_images(Entries<Real>& entries, Index i, Index j, const Vec3<Real>& from,
                const Vec3<Real>& to, const PeriodicCell& cell, Real cutoff) {
  const auto reciprocal = reciprocal_of(cell);
  const Triple apart{0.0L + to[0] - from[0], 0.0L + to[1] - from[1], 0.0L + to[2] - from[2]};
  Shift low{};
  Shift high{};
  for (int k = 0; k < 3; ++k) {
    if (!cell.periodic[k]) continue;
    const long double width = cutoff * std::sqrt(dot(reciprocal[k], reciprocal[k])) + 0.3L;
    const long double middle = -dot(reciprocal[k], apart);
    if (std::abs(middle) > 2e9L) return;  // only by rounding, far along an open direction
    low[k] = static_cast<int>(std::ceil(middle - width));
    high[k] = static_cast<int>(std::floor(middle + width));
  }
  for (int a = low[0]; a <= high[0]; ++a)
    for (int b = low[1]; b <= high[1]; ++b)
      for (int c = low[2]; c <= high[2]; ++c)
        if (const auto entry = entry_for(i, j, from, to, cell, {a, b, c});
            entry.squared_distance <= cutoff * cutoff)
          entries.push_back(entry);
}

inline constexpr PeriodicCell open_space{.periodic = {false, false, false}};
inline constexpr ListContents everything{
    .shifts = true, .separations = true, .distances = true, .pair_array = true};

/// The entries of a list that holds everything, as they are stored. Checks that its arrays agree.
template <Precision Real>
Entries<Real> entries_of(const Context& context, const NeighbourList& resident) {
  const NeighbourList list = to_host(context, resident);
  Entries<Real> entries;
  for (Index i = 0; i < list.size(); ++i) {
    for (Offset at = list.offsets()[i]; at < list.offsets()[i + 1]; ++at) {
      const Vec3<Real> d = list.separations<Real>()[at];
      const Real squared = std::fma(d[0], d[0], std::fma(d[1], d[1], d[2] * d[2]));
      entries.push_back({i, list.indices()[at], list.shifts()[at], d, squared});
      if (list.distances<Real>()[at] != std::sqrt(squared) ||
          list.pair_array()[at] != std::array{i, list.indices()[at]})
        ADD_FAILURE() << "the arrays disagree at " << entries.back();
    }
  }
  return entries;
}

/// The list of a set with itself, by trying every pair and every image.
template <Precision Real, std::invocable<Index, Index> CutoffOf>
Entries<Real> all_images(const std::vector<Vec3<Real>>& points, const PeriodicCell& cell,
                         const CutoffOf& cutoff_of, bool half = false) {
  Entries<Real> entries;
  for (Index i = 0; i < points.size(); ++i)
    for (Index j = half ? i : 0; j < points.size(); ++j)
      add_images(entries, i, j, points[i], points[j], cell, static_cast<Real>(cutoff_of(i, j)));
  std::erase_if(entries, [&](const Entry<Real>& entry) {
    return entry.i == entry.j && (half ? entry.shift <= Shift{} : entry.shift == Shift{});
  });
  return entries;
}

template <Precision Real>
Entries<Real> sorted(Entries<Real> entries) {
  std::sort(entries.begin(), entries.end());
  return entries;
}

template <Precision Real>
Table table_of(const Entries<Real>& entries, std::size_t rows) {
  Table table(rows);
  for (const auto& entry : entries) table[entry.i].push_back(entry.j);
  return table;
}

}  // namespace kith::testing
