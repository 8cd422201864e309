// Small trees, optional parts, copies, comparisons and refusals.
#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {
namespace {

constexpr Box<float> eight_cube{{0, 0, 0}, {8, 8, 8}};

TEST(RadixTreeUse, AnEmptyTreeDoesEverythingAndFindsNothing) {
  on_every_target([](Context& context) {
    const SmallTree tree(context, std::vector<Vec3<float>>{}, {.reduction = 2, .cells = true});
    EXPECT_TRUE(tree.size() == 0 && tree.node_count() == 0 && tree.cells().empty());
    EXPECT_EQ(download(tree.leaf_starts()), Ids{0});
    EXPECT_EQ(tree.leaf_sides(context).max, 0);
    EXPECT_EQ(interaction_radii(context, tree, std::vector<float>{}).node_count(), 0);
    EXPECT_EQ(tree.view().leaf_holding(0), std::nullopt);
    EXPECT_TRUE(equal(context, cut(context, tree, Flags{}).tree, SmallTree(tree)));
    EXPECT_TRUE(equal(context, tree_from(context, record_of(tree)), tree));
    EXPECT_EQ(field_to_string(tree, Ids{}), "");
  });
}

TEST(RadixTreeUse, OneLeafIsTheRootAndHasTheWholeBox) {
  on_every_target([](Context& context) {
    const auto boxes = [&](const RadixTreeOptions& options) {
      return download(nine_point_tree(context, options).boxes());
    };
    EXPECT_TRUE(boxes({.count = 1}) == std::vector{eight_cube});
    EXPECT_TRUE(boxes({.reduction = 1, .count = 2}) == std::vector{eight_cube});
    EXPECT_TRUE(boxes({.reduction = INT_MAX}) == std::vector{eight_cube});
    EXPECT_EQ(boxes({.count = 2}).size(), 3);
    EXPECT_EQ(download(SmallTree(context, std::vector(5, Vec3<float>{1, 2, 3})).leaf_starts()),
              (Ids{0, 5}));
  });
}

TEST(RadixTreeUse, FindsItsOwnBoxFromTheUsedPoints) {
  const std::vector<std::array<float, 2>> flat{{1, 2}, {5, 3}, {NAN, 0}};
  const std::vector<Vec3<std::int64_t>> far{{INT64_MIN, 0, 0}, {INT64_MAX, 0, 0}};
  on_every_target([&](Context& context) {
    const RadixTree tree(context, flat, {.count = 2});
    EXPECT_TRUE(tree.box() == (Box<float>{{1, 2, 0}, {5, 6, 4}}) && tree.size() == 2);
    EXPECT_EQ(RadixTree(context, far, {.reduction = 1}).leaf_sides(context).max, UINT64_MAX);
  });
}

TEST(RadixTreeUse, RefusesBadInput) {
  on_every_target([](Context& context) {
    const auto build = [&](const RadixTreeOptions& options) { nine_point_tree(context, options); };
    EXPECT_THAT([&] { build({.count = 10}); }, is_refused("'count' is 10 but 'points' has 9"));
    EXPECT_THAT([&] { build({.count = Offset{1} << 32}); }, is_refused("the most is 2147483646"));
    EXPECT_THAT([&] { build({.reduction = -1}); }, is_refused("'reduction' is -1"));
    auto points = nine_points<float>();
    EXPECT_THAT([&] { SmallTree(context, {{0, 0, 0}, {1, 0, 1}}, points); }, is_refused("axis 1"));
    points[4][2] = NAN;
    EXPECT_THAT([&] { SmallTree(context, eight_cube, points); }, is_refused("points[4]"));
    EXPECT_THAT([&] { (void)cut(context, nine_point_tree(context), Flags(14)); },
                is_refused("'flags' has 14 entries but there are 15 nodes"));
  });
}

TEST(RadixTreeUse, OptionalPartsChangeTheSizeButNotEquality) {
  on_every_target([](Context& context) {
    const SmallTree bare = nine_point_tree(context, {.boxes = false});
    SmallTree full = bare;
    EXPECT_FALSE(full.has_cells() || full.has_boxes());
    EXPECT_THROW((void)full.cells(), std::logic_error);
    EXPECT_THROW((void)full.view(), std::logic_error);
    full.compute_boxes(context);
    full.compute_cells(context);
    EXPECT_TRUE(full.has_cells() && full.has_boxes() && !bare.has_boxes());
    EXPECT_EQ(record_of(full), record_of(nine_point_tree(context, {.cells = true})));
    EXPECT_TRUE(equal(context, bare, full) && same_shape(context, bare, full));
    EXPECT_EQ(bare.memory_size(), 9 * 8 + 9 * 4 + 8 * 6 + 7 * 11 + 15 * 8);
    EXPECT_EQ(full.memory_size() - bare.memory_size(), 15 * (24 + 24));
  });
}

TEST(RadixTreeUse, CopiesAreDeepAndMovesAreNot) {
  on_every_target([](Context& context) {
    SmallTree tree = nine_point_tree(context, {.cells = true});
    SmallTree copy = nine_point_tree(context, {.count = 0});
    copy = tree;
    EXPECT_TRUE(record_of(copy) == record_of(tree) && copy.boxes().data() != tree.boxes().data());
    const Index* const order = tree.order().data();
    const SmallTree moved = std::move(tree);
    EXPECT_EQ(moved.order().data(), order);

    const SmallTree on_host(contexts().front(), moved);
    EXPECT_TRUE(on_host.location().is_host() && equal(context, on_host, moved));
    if (context.is_host()) return;
    EXPECT_THAT([&] { (void)cut(context, on_host, Flags(15)); }, is_refused("the tree is on"));
  });
}

TEST(RadixTreeUse, SameShapeIgnoresObjectsButNotCells) {
  on_every_target([](Context& context) {
    using Cloud = std::vector<Vec3<float>>;
    const auto compare = [&](const SmallTree& a, const SmallTree& b) {
      return std::pair(same_shape(context, a, b), equal(context, a, b));
    };
    const auto of = [&](const Cloud& points) { return SmallTree(context, eight_cube, points); };
    const SmallTree two = of({{0, 0, 0}, {4, 0, 0}});
    EXPECT_EQ(compare(two, of({{4, 0, 0}, {0, 0, 0}})), std::pair(true, false));
    EXPECT_EQ(compare(two, of({{1, 1, 1}, {7, 0, 0}})), std::pair(true, false));
    EXPECT_EQ(compare(two, cut(context, two, Flags{1, 0, 1}).tree), std::pair(true, false));
    EXPECT_EQ(compare(two, of({{0, 0, 0}, {0, 4, 0}})), std::pair(false, false));
    EXPECT_EQ(compare(of({{0, 0, 0}, {0, 4, 0}}), of({{4, 0, 0}, {4, 4, 0}})),
              std::pair(false, false));
    EXPECT_EQ(compare(two, of({{0, 0, 0}})), std::pair(false, false));
    EXPECT_EQ(compare(two, {context, {{0, 0, 0}, {8, 8, 9}}, Cloud{{0, 0, 0}, {4, 0, 0}}}),
              std::pair(false, false));
  });
}

TEST(RadixTreeUse, FindsTheLeafOfACodeAndDescribesNodes) {
  on_every_target([](Context& context) {
    const SmallTree tree = nine_point_tree(context);
    auto points = nine_points<float>();
    points.insert(points.end(), {{1.9F, 0, 0}, {0, 7, 0}, {7, 7, 1}, {9, 9, 9}});
    const auto positions = upload(context, points);
    Buffer<Index> leaves(context, points.size());
    for_each(context, points.size(),
             [view = tree.view(), p = positions.data(), out = leaves.data()](std::size_t i) {
               out[i] = view.leaf_holding(view.code_of(p[i])).value_or(99);
             });
    EXPECT_EQ(download(leaves), (Ids{5, 2, 7, 0, 4, 2, 6, 1, 3, 0, 99, 99, 7}));
  });
  const SmallTree tree = nine_point_tree(contexts().front());
  const auto view = tree.view();
  const SmallTree::Node node = view.node(5);
  EXPECT_TRUE(node.left() == 6 && node.right() == 14 && !node.is_leaf() && !node.is_stub());
  EXPECT_TRUE(node.cell() == (CellRange{{512, 512, 0}, {1024, 1024, 1024}}));
  EXPECT_EQ(download(node.objects()), (Ids{0, 6, 2}));
  EXPECT_EQ(download(view.leaf(2).objects()), (Ids{1, 5}));
}

}  // namespace
}  // namespace kith::testing::karras
