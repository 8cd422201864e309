// The reference for nearest neighbours: every image within a radius that doubles until it has k.
#pragma once

#include "kith/radixtree/points.hpp"
#include "support/all_images.hpp"

namespace kith::testing {

template <Precision Real>
Entries<Real> nearest_row(const Cloud<Real>& points, const PeriodicCell& cell, Index i,
                          const Vec3<Real>& home, bool is_own, const NearestOptions& options) {
  const bool is_open = cell.periodic == open_space.periodic;
  const auto limit =
      static_cast<Real>(options.within.value_or(std::numeric_limits<Real>::infinity()));
  Entries<Real> row;
  for (Real radius = is_open ? limit : Real{0.5}; !points.empty(); radius *= Real{1.5}) {
    row.clear();
    for (Index j = 0; j < points.size(); ++j)
      add_images(row, i, j, home, points[j], cell, std::min(radius, limit));
    std::erase_if(
        row, [&](const auto& entry) { return is_own && entry.j == i && entry.shift == Shift{}; });
    if (row.size() >= options.k || radius >= limit) break;
  }
  std::ranges::sort(row, {}, [](const auto& entry) {
    return std::tuple(entry.squared_distance, entry.j, entry.shift);
  });
  row.resize(std::min(row.size(), options.k));
  return row;
}

/// If `homes` is `points` itself, a point is not its own neighbour.
template <Precision Real>
Entries<Real> all_nearest(const Cloud<Real>& homes, const Cloud<Real>& points,
                          const PeriodicCell& cell, const NearestOptions& options) {
  Entries<Real> entries;
  for (Index i = 0; i < homes.size(); ++i)
    for (const auto& entry : nearest_row(points, cell, i, homes[i], &homes == &points, options))
      entries.push_back(entry);
  return entries;
}

template <Precision Real>
NeighbourList nearest_for(Context& context, const Cloud<Real>& homes, const Cloud<Real>& points,
                          const PointTree<Real>& tree, const NearestOptions& options) {
  return &homes == &points ? nearest(context, tree, options)
                           : nearest(context, homes, tree, options);
}

/// Checks the rows with distances alone, and with all contents.
template <Precision Real>
void expect_nearest(Context& context, const Cloud<Real>& homes, const Cloud<Real>& points,
                    const PointTree<Real>& tree, NearestOptions options,
                    const Entries<Real>& expected) {
  options.contents = {.distances = true};
  const NeighbourList bare = nearest_for(context, homes, points, tree, options);
  ASSERT_EQ(table_of(bare), table_of(expected, homes.size()));
  std::vector<Real> distances;
  for (const auto& entry : expected) distances.push_back(std::sqrt(entry.squared_distance));
  ASSERT_EQ(download(bare.distances<Real>()), distances);
  options.contents = everything;
  ASSERT_EQ(entries_of<Real>(context, nearest_for(context, homes, points, tree, options)),
            expected);
}

}  // namespace kith::testing
