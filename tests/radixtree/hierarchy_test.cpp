// The shape of a fitted tree: its leaves, links and boxes, at any range of scales.
#include "kith/radixtree/detail/hierarchy.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/all_pairs.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using detail::FittedNode;
using detail::FittedNodes;
using detail::StoredNode;

struct Fitted {
  std::vector<Index> order;
  Index leaves;
  std::vector<StoredNode<double>> stored;

  FittedNodes<double> nodes() const { return {stored.data(), leaves}; }
};

Fitted fitted_over(Context& context, const Cloud<double>& cloud, Index leaf_size) {
  const auto points = upload(context, view_points(cloud));
  const auto hierarchy =
      detail::arrange(context, points.view(), bounds_of(context, points.view()), leaf_size);
  Buffer<StoredNode<double>> nodes(context, hierarchy.node_ids());
  const auto box_of = [view = points.view(), order = hierarchy.order.data()](Index slot) {
    return Box<double>{view[order[slot]], view[order[slot]]};
  };
  detail::fit(context, hierarchy, detail::SlotsAsTheyAre{},
              detail::BoxFitter{nodes.data(), hierarchy.linker(), box_of});
  return {download(hierarchy.order), hierarchy.leaves, download(nodes)};
}

/// Expects tight boxes below `id`, over the slots from `slot` on, which it advances.
// NOLINTNEXTLINE(misc-no-recursion)
Box<double> checked_box(const Fitted& tree, const Cloud<double>& cloud, Index id, Index& slot) {
  const FittedNode<double> node = tree.nodes()[id];
  Box<double> box = Box<double>::empty();
  if (node.is_leaf()) {
    EXPECT_EQ(node.first_slot(), slot);
    for (; slot < node.last_slot(); ++slot)
      box = merge(box, {cloud[tree.order[slot]], cloud[tree.order[slot]]});
  } else {
    const Index right = tree.nodes()[node.left()].after();
    box = checked_box(tree, cloud, node.left(), slot);
    box = merge(box, checked_box(tree, cloud, right, slot));
    EXPECT_EQ(tree.nodes()[right].after(), node.after());
  }
  EXPECT_EQ(node.box(), box);
  return box;
}

/// The mean number of nodes that a search for a point's own position asks about.
double mean_walk(const Fitted& tree, const Cloud<double>& cloud) {
  double asked = 0;
  for (const auto& point : cloud)
    detail::traverse(
        tree.nodes(),
        [&](const FittedNode<double>& node) {
          ++asked;
          return nearest_in(node.box(), point) == point;
        },
        [](const FittedNode<double>&) {});
  return asked / static_cast<double>(cloud.size());
}

Fitted checked_on_every_target(const Cloud<double>& cloud, Index leaf_size) {
  std::optional<Fitted> first;
  on_every_target([&](Context& context) {
    const Fitted tree = fitted_over(context, cloud, leaf_size);
    Index slots = 0;
    checked_box(tree, cloud, tree.nodes().root(), slots);
    EXPECT_EQ(slots, cloud.size());
    std::vector<Index> ids(cloud.size());
    std::iota(ids.begin(), ids.end(), 0);
    EXPECT_EQ(sorted(Table{tree.order}), Table{ids});
    for (Index leaf = 0; leaf < tree.leaves; ++leaf) {
      const FittedNode<double> node = tree.nodes()[2 * leaf + 1];
      EXPECT_LE(node.last_slot() - node.first_slot(), leaf_size);
    }
    if (!first) first = tree;
    EXPECT_EQ(tree.order, first->order);
  });
  return *first;
}

TEST(Hierarchy, FitsBoxesAtEverySize) {
  for (const Index leaf_size : {1, 4, 16})
    for (const std::size_t count : {1, 2, 3, 16, 17, 33, 3000})
      checked_on_every_target(uniform_cloud<double>(count, leaf_size), leaf_size);
}

TEST(Hierarchy, WalksStayShortWhenCodesCollide) {
  Cloud<double> cloud = uniform_cloud<double>(4000, 1);
  for (const double scale : {1e-9, 1e-100, 1e-300})
    for (const auto& point : uniform_cloud<double>(2000, 2, scale)) cloud.push_back(point);
  cloud.push_back({1e300, -1.7e308, 1.7e308});
  EXPECT_LT(mean_walk(checked_on_every_target(cloud, 16), cloud), 60);
}

TEST(Hierarchy, KeepsPointsAtOnePositionInOrder) {
  Cloud<double> cloud(1000, {1, 2, 3});
  cloud.resize(1500, {1, 2, 3 + 1e-12});
  cloud.push_back({9, 9, 9});
  const Fitted tree = checked_on_every_target(cloud, 16);
  EXPECT_TRUE(std::ranges::is_sorted(tree.order));
  EXPECT_LT(tree.leaves, 100);
}

}  // namespace
}  // namespace kith::testing
