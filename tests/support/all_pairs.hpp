// The reference that searches are tested against, and the clouds that they are tested on.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "kith/pairs/neighbour_list.hpp"
#include "support/contexts.hpp"

namespace kith::testing {

template <Precision Real, std::size_t dimensions = 3>
using Cloud = std::vector<std::array<Real, dimensions>>;
using Table = std::vector<std::vector<Index>>;

/// The documented formula, written out apart from the library's.
template <Precision Real, std::size_t dimensions>
bool in_range(const std::array<Real, dimensions>& a, const std::array<Real, dimensions>& b,
              double cutoff) {
  const Real dx = b[0] - a[0];
  const Real dy = b[1] - a[1];
  const Real dz = dimensions == 3 ? b.back() - a.back() : 0;
  const auto radius = static_cast<Real>(cutoff);
  if (std::abs(dx) > 2 * radius + Real{1e-9F}) return false;  // spares most calls to fma
  return std::fma(dx, dx, std::fma(dy, dy, dz * dz)) <= radius * radius;
}

template <Precision Real, std::size_t dimensions>
std::vector<Index> reference_row(const Cloud<Real, dimensions>& homes,
                                 const Cloud<Real, dimensions>& points, Index i, double cutoff,
                                 ListKind kind) {
  std::vector<Index> row;
  for (Index j = kind == ListKind::half ? i + 1 : 0; j < points.size(); ++j)
    if ((kind == ListKind::directed || i != j) && in_range(homes[i], points[j], cutoff))
      row.push_back(j);
  return row;
}

template <Precision Real, std::size_t dimensions>
Table all_pairs(const Cloud<Real, dimensions>& homes, const Cloud<Real, dimensions>& points,
                double cutoff, ListKind kind) {
  Table rows(homes.size());
  for (Index i = 0; i < homes.size(); ++i) rows[i] = reference_row(homes, points, i, cutoff, kind);
  return rows;
}

/// The rows as they are stored.
inline Table table_of(const NeighbourList& list) {
  const auto offsets = download(list.offsets());
  const auto indices = download(list.indices());
  Table rows(list.size());
  for (Index i = 0; i < rows.size(); ++i)
    rows[i].assign(indices.data() + offsets[i], indices.data() + offsets[i + 1]);
  return rows;
}

inline Table sorted(Table rows) {
  for (auto& row : rows) std::ranges::sort(row);
  return rows;
}

/// Runs `search(context)` on every target, expects the same rows in the same order from each, and
/// returns them.
template <std::invocable<Context&> Search>
Table same_on_every_target(const Search& search) {
  std::optional<Table> first;
  on_every_target([&](Context& context) {
    Table rows = table_of(search(context));
    if (first)
      EXPECT_TRUE(rows == *first) << "the list differs from the first target's";
    else
      first = std::move(rows);
  });
  return first.value_or(Table{});
}

/// The integer points of a block, the last axis fastest.
template <Precision Real>
Cloud<Real> lattice(int nx, int ny, int nz) {
  Cloud<Real> points;
  for (int x = 0; x < nx; ++x)
    for (int y = 0; y < ny; ++y)
      for (int z = 0; z < nz; ++z) points.push_back({Real(x), Real(y), Real(z)});
  return points;
}

template <Precision Real, std::size_t dimensions = 3>
Cloud<Real, dimensions> uniform_cloud(std::size_t count, unsigned seed, double side = 1) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> coordinate(0, side);
  Cloud<Real, dimensions> points(count);
  for (auto& point : points)
    for (Real& value : point) value = static_cast<Real>(coordinate(random));
  return points;
}

}  // namespace kith::testing
