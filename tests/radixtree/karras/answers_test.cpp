// Known answers. Those called published are from Shamrock's tests and from Karras (2012).
#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {
namespace {

/// Splits, left flags, right flags and range ends.
using KarrasRows = std::array<Ids, 4>;

template <Viewable Values>
Ids ids_from(const Values& values) {
  const auto copy = download(values);
  return {copy.begin(), copy.end()};
}

KarrasRows rows_of(const KarrasArrays& arrays) {
  return {ids_from(arrays.splits), ids_from(arrays.left_is_leaf), ids_from(arrays.right_is_leaf),
          ids_from(arrays.range_ends)};
}

KarrasRows eight_key_rows() {
  return {
      {{3, 0, 2, 1, 4, 6, 5}, {0, 1, 1, 0, 1, 0, 1}, {0, 1, 1, 0, 0, 1, 1}, {7, 0, 3, 0, 7, 7, 5}}};
}

TEST(RadixTreeAnswers, ReductionAndLinksOfThePublishedSet) {
  const std::vector<Vec3<double>> points{
      {0, 0, 0},       {0.1, 0, 0},   {0, 0.1, 0},     {0, 0, 0.1},     {0.1, 0.1, 0},
      {0, 0.1, 0.1},   {0.1, 0, 0.1}, {0.1, 0.1, 0.1}, {0.2, 0.2, 0.2}, {0.3, 0.3, 0.3},
      {0.4, 0.4, 0.4}, {1, 1, 1},     {2, 2, 2},       {-1, -1, -1}};
  const Box<double> box{{0, 0, 0}, {1, 1, 1}};
  on_every_target([&](Context& context) {
    const auto starts = [&](View<const Vec3<double>> some, int level) {
      return download(RadixTree(context, box, some, {.reduction = level}).leaf_starts());
    };
    EXPECT_EQ(starts(view_of(points), 0), (Ids{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14}));
    EXPECT_EQ(starts(view_of(points), 1), (Ids{0, 3, 5, 7, 9, 10, 12, 14}));
    EXPECT_EQ(starts(view_of(points), 2), (Ids{0, 5, 9, 10, 12, 14}));
    EXPECT_EQ(starts(view_of(points).slice(1, 3), 2), (Ids{0, 3}));
    const RadixTree tree(context, box, points);
    EXPECT_EQ(download(tree.order()), (Ids{0, 13, 3, 2, 5, 1, 6, 4, 7, 8, 9, 10, 11, 12}));
    EXPECT_EQ(rows_of(tree.karras()), (KarrasRows{{{10, 0, 2, 1, 5, 4, 6, 3, 7, 9, 8},
                                                   {0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 0},
                                                   {1, 1, 1, 0, 0, 1, 1, 0, 1, 1, 0},
                                                   {11, 0, 3, 0, 7, 4, 7, 0, 0, 10, 0}}}));
  });
}

TEST(RadixTreeAnswers, KarrasArraysOfPublishedKeys) {
  on_every_target([](Context& context) {
    const auto rows = [&](const Ids& keys) {
      const KarrasRows narrow = rows_of(karras_arrays(context, keys));
      EXPECT_EQ(rows_of(karras_arrays(context, std::vector<Offset>(keys.begin(), keys.end()))),
                narrow);
      return narrow;
    };
    EXPECT_EQ(rows({1, 2, 4, 5, 19, 24, 25, 30}), eight_key_rows());
    EXPECT_EQ(rows({0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15}),
              (KarrasRows{{{7, 0, 2, 1, 5, 4, 6, 3, 8, 10, 9, 11},
                           {0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1},
                           {0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1},
                           {12, 0, 3, 0, 7, 4, 7, 0, 12, 12, 9, 12}}}));
    EXPECT_EQ(rows({3, UINT32_MAX}), (KarrasRows{{{0}, {1}, {1}, {1}}}));
    EXPECT_EQ(rows({7}), KarrasRows{});
    EXPECT_EQ(rows({}), KarrasRows{});
    EXPECT_EQ(rows_of(karras_arrays(context, std::vector<Offset>{0, 1, UINT64_MAX})),
              (KarrasRows{{{1, 0}, {0, 1}, {1, 1}, {2, 0}}}));
    EXPECT_THAT([&] { rows({1, 2, 2, 1}); }, is_refused("keys[2] is not above"));
  });
}

/// Each box or cell as six digits: its corners in units of `unit`.
template <class Range, class Unit>
Ids digits_of(View<const Range> ranges, Unit unit) {
  Ids all;
  for (const Range& range : download(ranges)) {
    double digits = 0;
    for (const auto& corner : {range.low, range.high})
      for (const auto value : corner) digits = 10 * digits + static_cast<double>(value) / unit;
    all.push_back(digits == std::floor(digits) ? static_cast<Index>(digits) : 0);
  }
  return all;
}

/// All that is known of one tree, in a form that does not depend on its types.
struct NinePointFacts {
  std::vector<Ids> starts_by_level;
  std::vector<Ids> boxes_by_level;
  Ids order;
  Ids cells;
  KarrasRows rows;
  Ids sides;
  std::vector<double> radii;
  WalkedNodes walked;
  Ids cut_boxes;
  bool survives_storage;
};

template <MortonCode Code, LatticeCoordinate T>
NinePointFacts facts_of(Context& context) {
  NinePointFacts facts;
  for (int level = 0; level < 5; ++level) {
    const auto tree = nine_point_tree<Code, T>(context, {.reduction = level});
    facts.starts_by_level.push_back(download(tree.leaf_starts()));
    facts.boxes_by_level.push_back(digits_of(tree.boxes(), 1));
  }
  const auto tree = nine_point_tree<Code, T>(context, {.cells = true});
  facts.order = download(tree.order());
  facts.cells = digits_of(tree.cells(), Morton<Code>::side / 8);
  facts.rows = rows_of(tree.karras());
  const auto [least, most] = tree.leaf_sides(context);
  facts.sides = {static_cast<Index>(least), static_cast<Index>(most)};
  const std::array<double, 9> radii{1, 4, 2, 3, 0.5, 6, 1.5, 2.5, 5};
  facts.radii = download(interaction_radii(context, tree, radii, 1.5).values());
  facts.walked = collect_walk(context, tree, [](const RadixNode<Code, T>& node) {
    return node.meets({{static_cast<T>(Precision<T> ? 4.5 : 5), 3, 1}, {5, 5, 2}});
  });
  const auto top = cut(context, tree, all_flags_but(15, {1, 5})).tree;
  facts.cut_boxes = digits_of(top.boxes(), 1);
  facts.survives_storage = equal(context, top, tree_from<Code, T>(context, record_of(top)));
  return facts;
}

void expect_known(const NinePointFacts& facts) {
  const Ids boxes{888,    444,  4248,  448,    400888, 440888, 440684, 244,
                  200444, 4228, 24248, 400848, 440664, 460684, 444888};
  EXPECT_EQ(facts.starts_by_level,
            (std::vector<Ids>{
                {0, 1, 2, 4, 5, 6, 7, 8, 9}, {0, 2, 5, 6, 8, 9}, {0, 5, 6, 9}, {0, 5, 9}, {0, 9}}));
  EXPECT_EQ(facts.boxes_by_level[0], boxes);
  EXPECT_EQ(Ids(facts.boxes_by_level[1].begin() + 4, facts.boxes_by_level[1].end()),
            (Ids{444, 4448, 400848, 440884, 444888}));
  EXPECT_EQ(facts.boxes_by_level[4], Ids{888});
  EXPECT_EQ(facts.order, (Ids{3, 7, 1, 5, 8, 4, 0, 6, 2}));
  EXPECT_EQ(facts.cells, boxes);
  EXPECT_EQ(facts.rows, eight_key_rows());
  EXPECT_EQ(facts.sides, (Ids{2, 8}));
  EXPECT_EQ(facts.radii,
            (std::vector<double>{9, 4.5, 9, 9, 3, 3, 2.25, 4.5, 3.75, 9, 7.5, 0.75, 1.5, 2.25, 3}));
  EXPECT_EQ(facts.walked.accepted_leaves, (Ids{11, 12}));
  EXPECT_EQ(facts.walked.rejected, (Ids{3, 13, 14}));
  EXPECT_EQ(facts.cut_boxes, (Ids{888, 4248, 448, 400888, 444, 4228, 24248, 400848, 440888}));
  EXPECT_TRUE(facts.survives_storage);
}

TEST(RadixTreeAnswers, NinePointsInEveryPairing) {
  on_every_target([](Context& context) {
    for_each_pairing([&]<class Code, class T>() { expect_known(facts_of<Code, T>(context)); });
  });
}

TEST(RadixTreeAnswers, AWalkOnTheHost) {
  const SmallTree tree = nine_point_tree(contexts().front());
  Ids tested;
  Ids objects;
  Ids rejected;
  const auto accepts = [&](const SmallTree::Node& node) {
    tested.push_back(node.id());
    return node.meets({{4.5, 3, 1}, {5, 5, 2}});
  };
  tree.view().walk_objects(
      accepts, [&](Index object) { objects.push_back(object); },
      [&](const SmallTree::Node& node) { rejected.push_back(node.id()); });
  EXPECT_EQ(tested, (Ids{0, 3, 4, 11, 5, 6, 12, 13, 14}));
  EXPECT_EQ(objects, (Ids{4, 0}));
  EXPECT_EQ(rejected, (Ids{3, 13, 14}));
}

TEST(RadixTreeAnswers, Cuts) {
  on_every_target([](Context& context) {
    const SmallTree tree = nine_point_tree(context);
    const auto check = [&](const Ids& unset, const KarrasRows& rows, const std::vector<Ids>& rest) {
      const auto [top, node_map, objects] = cut(context, tree, all_flags_but(15, unset));
      EXPECT_EQ(rows_of(top.karras()), rows);
      EXPECT_EQ((std::vector{download(node_map), ids_from(top.stubs()), download(top.leaf_starts()),
                             download(objects)}),
                rest);
    };
    check({3, 14}, {{{0, 1, 3, 2}, {1, 1, 0, 1}, {0, 0, 1, 1}, {4, 4, 4, 2}}},
          {{0, 4, 5, 6, 3, 11, 12, 13, 14}, {1, 0, 0, 0, 1}, {0, 0, 1, 2, 3, 3}, {4, 0, 6}});
    check({1, 5}, {{{2, 1, 0, 3}, {0, 1, 1, 1}, {0, 1, 0, 1}, {4, 2, 0, 4}}},
          {{0, 2, 3, 4, 1, 9, 10, 11, 5}, {1, 0, 0, 0, 1}, {0, 0, 2, 3, 4, 4}, {1, 5, 8, 4}});
    check({}, eight_key_rows(),
          {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14},
           Ids(8, 0),
           download(tree.leaf_starts()),
           download(tree.order())});
    check({0}, {}, {{0}, {1}, {0, 0}, {}});
  });
}

}  // namespace
}  // namespace kith::testing::karras
