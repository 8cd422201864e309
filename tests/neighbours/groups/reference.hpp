// DBSCAN as its paper gives it, by flooding a table of neighbours.
#pragma once

#include "kith/neighbours/groups.hpp"
#include "support/all_images.hpp"

namespace kith::testing {

/// `rows` is a full list, with an entry for each image.
inline std::vector<Index> reference_labels(const Table& rows, Index min_points) {
  const auto is_core = [&](Index i) { return rows[i].size() + 1 >= min_points; };
  std::vector<Index> seeds(rows.size(), no_group);
  for (Index seed = 0; seed < rows.size(); ++seed) {
    for (std::vector<Index> open{seed}; !open.empty();) {
      const Index i = open.back();
      open.pop_back();
      if (!is_core(i) || seeds[i] != no_group) continue;
      seeds[i] = seed;
      open.insert(open.end(), rows[i].begin(), rows[i].end());
    }
  }
  std::vector<Index> lowest(rows.size(), no_group);
  std::vector<Index> labels(rows.size(), no_group);
  for (Index i = 0; i < rows.size(); ++i) {
    Index core = i;
    if (!is_core(i)) {
      core = no_group;
      for (const Index j : rows[i])
        if (is_core(j)) core = std::min(core, j);
    }
    if (core != no_group) labels[i] = lowest[seeds[core]] = std::min(lowest[seeds[core]], i);
  }
  return labels;
}

/// Expects these labels, and the counts that follow from them, on every target.
template <PointSet Points>
void expect_groups(const Points& points, const GroupOptions& options,
                   const std::vector<Index>& labels) {
  SCOPED_TRACE(describe("link ", *options.link, ", min_points ", options.min_points));
  Index count = 0;
  for (Index i = 0; i < labels.size(); ++i) count += labels[i] == i ? 1 : 0;
  on_every_target([&](Context& context) {
    const Groups groups = find_groups(context, points, options);
    EXPECT_EQ(download(groups.labels), labels);
    EXPECT_EQ(groups.count, count);
    EXPECT_EQ(groups.noise, std::ranges::count(labels, no_group));
  });
}

}  // namespace kith::testing
