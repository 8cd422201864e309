#include "ranks.hpp"

namespace kith::testing {
namespace {

using CutTree = RadixTree<std::uint64_t, float>;
constexpr float squared_range = 0.01F;

/// What walks from one target find: the points in range, and all that they pass or reject.
using Tally = std::array<Index, 2>;

void add_walks(const CutTree& tree, const Field<Index>& sizes, View<const Vec3<float>> objects,
               const Cloud& targets, std::vector<Tally>& tallies) {
  const CutTree near(host(), tree);
  const std::vector<Index> size = download(sizes.values());
  const Cloud points = download(objects);
  for (std::size_t i = 0; i < targets.size(); ++i)
    near.view().walk_objects(
        [&](const CutTree::Node& node) {
          return squared_distance(nearest_in(node.box(), targets[i]), targets[i]) <= squared_range;
        },
        [&](Index j) {
          tallies[i][0] += squared_distance(points[j], targets[i]) <= squared_range ? 1 : 0;
          tallies[i][1] += 1;
        },
        [&](const CutTree::Node& node) { tallies[i][1] += size[node.id()]; });
}

void check_cuts(Context& context, const Cloud& cloud, const Cloud& own) {
  const auto points = upload(context, own);
  const CutTree tree(context, points);
  const auto sizes = make_field(
      context, tree, [](View<const Index> objects) { return static_cast<Index>(objects.size()); },
      std::plus<Index>{});
  const auto opens = [](const CutTree::Node& node, const Box<float>& box) {
    const Vec3<float> near = nearest_in(box, node.box().low);
    return squared_distance(nearest_in(node.box(), near), near) <= squared_range;
  };
  std::vector<Tally> tallies(own.size());
  add_walks(tree, sizes, points.view(), own, tallies);
  std::size_t received = 0;
  for (const auto& remote : exchange_cuts(context, world(), tree, sizes, points, points, opens)) {
    add_walks(remote.tree, remote.field, remote.objects.values(), own, tallies);
    received += remote.tree.size();
  }
  EXPECT_LT(received, cloud.size() / 2);

  std::vector<Tally> expected(own.size(), {0, static_cast<Index>(cloud.size())});
  for (std::size_t i = 0; i < own.size(); ++i)
    for (const Vec3<float>& other : cloud)
      expected[i][0] += squared_distance(other, own[i]) <= squared_range ? 1 : 0;
  EXPECT_EQ(tallies, expected);
}

TEST(Trees, CutsHoldWhatWalksNeedAndAccountForTheRest) {
  const Cloud cloud = random_cloud(1500, 12);
  for (const Spread spread : {Spread::along_curve, Spread::on_last_rank}) {
    const Cloud own = part_of(cloud, share_of(cloud, spread));
    on_host_and_device([&](Context& context) { check_cuts(context, cloud, own); });
  }
}

}  // namespace
}  // namespace kith::testing
