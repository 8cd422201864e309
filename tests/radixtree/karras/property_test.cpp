// Seeded random trees against the naive one, and boxes against their points.
#include "radixtree/karras/reference.hpp"

namespace kith::testing::karras {
namespace {

/// What a tree holds, on the host and with wide codes.
struct Snapshot {
  Ids order;
  std::vector<Offset> sorted_codes;
  Ids leaf_starts;
  std::vector<Offset> leaf_codes;
  std::vector<std::pair<Index, Index>> children;
  Ids range_ends;
  std::vector<CellRange> cells;
  Flags stubs;

  template <MortonCode Code>
  explicit Snapshot(const RadixTree<Code, double>& tree)
      : order(download(tree.order())),
        sorted_codes(widened(download(tree.sorted_codes()))),
        leaf_starts(download(tree.leaf_starts())),
        leaf_codes(widened(download(tree.leaf_codes()))),
        children(children_in(tree.karras())),
        range_ends(download(tree.karras().range_ends)),
        cells(download(tree.cells())),
        stubs(download(tree.stubs())) {}

  template <MortonCode Code>
  static std::vector<Offset> widened(const std::vector<Code>& codes) {
    return {codes.begin(), codes.end()};
  }
};

void expect_same_tree(const Snapshot& tree, const NaiveTree& naive) {
  ASSERT_TRUE(tree.order == naive.order && tree.sorted_codes == naive.sorted_codes);
  ASSERT_TRUE(tree.leaf_starts == naive.leaf_starts && tree.leaf_codes == naive.leaf_codes);
  ASSERT_TRUE(tree.stubs == Flags(naive.leaves(), 0) && tree.cells.size() == naive.nodes.size());
  for (Index id = 0; id < naive.nodes.size(); ++id) {
    const NaiveTree::Node& node = naive.nodes[id];
    ASSERT_TRUE(tree.cells[id] == node.cell) << id;
    ASSERT_TRUE(naive.is_leaf(id) || (tree.children.at(id) == std::pair(node.left, node.right) &&
                                      tree.range_ends.at(id) == node.first + node.last - id))
        << id;
  }
}

void expect_cut(const Snapshot& top, const Ids& node_map, const Ids& objects,
                const NaiveTree& naive, const Flags& flags) {
  Ids ends;
  naive.walk(flags, ends);
  ASSERT_TRUE(Ids(node_map.end() - std::ssize(top.stubs), node_map.end()) == ends);
  Ids kept;
  std::vector<Offset> codes;
  for (Index leaf = 0; leaf < ends.size(); ++leaf) {
    const Index first = naive.nodes[ends[leaf]].first;
    ASSERT_TRUE(top.leaf_starts[leaf] == kept.size() && top.stubs[leaf] == 1 - flags[ends[leaf]] &&
                top.leaf_codes[leaf] == naive.leaf_codes[first]);
    if (flags[ends[leaf]] == 0) continue;
    for (Index slot = naive.leaf_starts[first]; slot < naive.leaf_starts[first + 1]; ++slot) {
      kept.push_back(naive.order[slot]);
      codes.push_back(naive.sorted_codes[slot]);
    }
  }
  ASSERT_TRUE(objects == kept && top.sorted_codes == codes &&
              top.leaf_starts.back() == kept.size());
  std::iota(kept.begin(), kept.end(), 0);
  ASSERT_TRUE(top.order == kept && (node_map.empty() || node_map[0] == 0));
  for (Index id = 0; id < node_map.size(); ++id) {
    const NaiveTree::Node& old = naive.nodes[node_map[id]];
    ASSERT_TRUE(top.cells[id] == old.cell) << id;
    ASSERT_TRUE(id >= top.children.size() || (node_map[top.children[id].first] == old.left &&
                                              node_map[top.children[id].second] == old.right));
  }
}

void expect_walk(const WalkedNodes& walked, const NaiveTree& naive, const Flags& flags) {
  Ids ends;
  naive.walk(flags, ends);
  WalkedNodes expected;
  for (const Index end : ends)
    (flags[end] != 0 ? expected.accepted_leaves : expected.rejected).push_back(end);
  EXPECT_TRUE(walked.accepted_leaves == expected.accepted_leaves &&
              walked.rejected == expected.rejected);
}

template <MortonCode Code>
void check_against_naive(const std::vector<Vec3<double>>& points, int level, std::mt19937& random) {
  SCOPED_TRACE(
      describe(points.size(), " points, level ", level, ", ", sizeof(Code), "-byte codes"));
  const Box<double> box{{-1, -1, -1}, {1, 1, 1}};
  const Lattice<Code, double> lattice(box);
  std::vector<Offset> codes(points.size());
  std::ranges::transform(points, codes.begin(), [&](const auto& p) { return lattice.code_of(p); });
  const NaiveTree naive(codes, 3 * Morton<Code>::bits, level);
  Flags flags(naive.nodes.size());
  const auto rarity = 2 + random() % 30;
  std::ranges::generate(flags, [&] { return random() % rarity != 0; });
  Ids counts;
  for (Index id = 0; id < naive.nodes.size(); ++id)
    counts.push_back(static_cast<Index>(naive.objects(id).size()));

  on_every_target([&](Context& context) {
    const RadixTree<Code, double> tree(context, box, points, {.reduction = level, .cells = true});
    expect_same_tree(Snapshot(tree), naive);
    const auto field = make_field(
        context, tree, [](View<const Index> ids) { return static_cast<Index>(ids.size()); },
        std::plus<Index>{});
    EXPECT_TRUE(download(field.values()) == counts);

    const auto on_device = upload(context, flags);
    const auto is_flagged = [flag = on_device.data()](const RadixNode<Code, double>& node) {
      return flag[node.id()] != 0;
    };
    expect_walk(collect_walk(context, tree, is_flagged), naive, flags);
    const auto [top, node_map, objects] = cut(context, tree, on_device);
    expect_cut(Snapshot(top), download(node_map), download(objects), naive, flags);
    EXPECT_TRUE(download(on_device) == flags);
    EXPECT_TRUE(download(top.boxes()) == download(gather(context, tree.boxes(), node_map)));
    EXPECT_TRUE(equal(context, top, cut(context, top, Flags(top.node_count(), 1)).tree));
    EXPECT_TRUE(equal(context, top, tree_from<Code, double>(context, record_of(top))));
  });
}

TEST(RadixTreeProperties, BuildsFieldsWalksAndCutsMatchTheNaiveTree) {
  std::mt19937 random(2027);
  for (int round = 0; round < 60; ++round) {
    const std::size_t count = round < 20 ? round / 2 : random() % 400;
    const auto points = clumps<double>(count, random);
    const int level = round % 10 == 9 ? 63 : static_cast<int>(random() % 7);
    check_against_naive<std::uint32_t>(points, level, random);
    check_against_naive<std::uint64_t>(points, level, random);
  }
  const auto many = clumps<double>(40000, random);
  check_against_naive<std::uint32_t>(many, 0, random);
  check_against_naive<std::uint64_t>(many, 3, random);
}

TEST(RadixTreeProperties, TheDeepestTree) {
  std::mt19937 random(1);
  std::vector<Vec3<double>> points{{-1, -1, -1}};
  for (int bit = 0; bit < 63; ++bit) {
    points.push_back({-1, -1, -1});
    points.back()[bit % 3] += std::ldexp(1, -(bit / 3));
  }
  EXPECT_EQ(
      RadixTree(contexts().front(), Box<double>{{-1, -1, -1}, {1, 1, 1}}, points).leaf_count(), 64);
  for (const int level : {0, 29, 30, 62, 63}) {
    check_against_naive<std::uint32_t>(points, level, random);
    check_against_naive<std::uint64_t>(points, level, random);
  }
}

/// Points on and next to lattice planes, in pairs close enough for those planes to be faces.
template <MortonCode Code, LatticeCoordinate T>
std::vector<Vec3<T>> points_at_planes(const Box<T>& box, std::mt19937& random) {
  const Lattice<Code, T> lattice(box);
  std::vector<Vec3<T>> points{box.low, box.high};
  const auto plane = [&] { return static_cast<Index>(random() >> (32 - Morton<Code>::bits)); };
  for (int corner = 0; corner < 150; ++corner) {
    const Vec3<T> exact =
        lattice.corner_of({plane(), plane(), Morton<Code>::side / 2 + corner % 3});
    for (int copy = 0; copy < 8; ++copy) {
      Vec3<T> point = exact;
      for (int axis = 0; axis < 3; ++axis) {
        const T goal = random() % 2 == 0 ? box.low[axis] : box.high[axis];
        for (auto steps = random() % 4; steps > 0 && point[axis] != goal; --steps) {
          if constexpr (Precision<T>)
            point[axis] = std::nextafter(point[axis], goal);
          else
            point[axis] = point[axis] < goal ? point[axis] + 1 : point[axis] - 1;
        }
      }
      points.push_back(point);
    }
  }
  return points;
}

/// Objects outside their leaf's box, and children outside their parent's.
template <MortonCode Code, LatticeCoordinate T>
int count_escapes(Context& context, T low, T high, std::mt19937& random) {
  const Box<T> box{{low, low, low}, {high, high, high}};
  const auto points = points_at_planes<Code>(box, random);
  const RadixTree<Code, T> tree(context, box, points);
  const auto boxes = download(tree.boxes());
  const auto children = children_in(tree.karras());
  const Ids starts = download(tree.leaf_starts());
  const Ids order = download(tree.order());
  int escapes = 0;
  const auto check = [&](std::size_t node, const Box<T>& inner) {
    escapes += merge(boxes[node], inner) == boxes[node] ? 0 : 1;
  };
  for (Index id = 0; id < children.size(); ++id)
    check(id, merge(boxes[children[id].first], boxes[children[id].second]));
  for (Index leaf = 0; leaf < tree.leaf_count(); ++leaf)
    for (Index slot = starts[leaf]; slot < starts[leaf + 1]; ++slot)
      check(children.size() + leaf, {points[order[slot]], points[order[slot]]});
  return escapes;
}

TEST(RadixTreeProperties, BoxesHoldTheirObjectsWhateverTheRounding) {
  on_every_target([](Context& context) {
    std::mt19937 random(5);
    for_each_pairing([&]<class Code, class T>() {
      using Limits = std::numeric_limits<T>;
      std::vector<std::pair<T, T>> bounds{{3, 1000}, {1000000, 1000007}};
      bounds.emplace_back(Limits::lowest(), Limits::max());
      if constexpr (Precision<T>)
        bounds.insert(bounds.end(), {{-1, 1},
                                     {T{-7} / 10, T{1} / 3},
                                     {T{1} / 10, T{13} / 10},
                                     {-1000, T{-1} / 1000},
                                     {0, 999999 * Limits::denorm_min()}});
      int escapes = 0;
      for (const auto& [low, high] : bounds)
        escapes += count_escapes<Code>(context, low, high, random);
      EXPECT_EQ(escapes, 0) << sizeof(Code) << " " << Limits::max();
    });
  });
}

}  // namespace
}  // namespace kith::testing::karras
