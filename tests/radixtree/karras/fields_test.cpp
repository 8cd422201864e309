#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {
namespace {

TEST(RadixTreeFields, HoldSeveralValuesAndGatherThroughACut) {
  on_every_target([](Context& context) {
    const SmallTree tree = nine_point_tree(context, {.boxes = false});
    // The count, the first object and the last, so left and right cannot be swapped unseen.
    const auto of_leaf = [](View<const Index> objects, View<Index> out) {
      out[0] = static_cast<Index>(objects.size());
      out[1] = objects[0];
      out[2] = objects[objects.size() - 1];
    };
    const auto combine = [](View<const Index> left, View<const Index> right, View<Index> out) {
      out[0] = left[0] + right[0];
      out[1] = left[1];
      out[2] = right[2];
    };
    const auto field = make_field<Index>(context, tree, 3, of_leaf, combine);
    EXPECT_EQ(field.node_count(), 15);
    const auto top = cut(context, tree, all_flags_but(15, {3, 5}));
    EXPECT_EQ(download(gather(context, field, top.node_map).values()),
              (Ids{9, 3, 2, 4, 4, 2, 5, 3, 8, 1, 4, 4, 3, 0, 2}));
    EXPECT_THAT([&] { (void)gather(context, field, Ids{0, 15}); }, is_refused("node_map[1] is 15"));
    EXPECT_THAT([&] { (void)make_field<Index>(context, tree, 0, of_leaf, combine); },
                is_refused("'width' is 0"));
  });
}

TEST(RadixTreeFields, CombineEachNodeOnceAndTakeAnyCopyableType) {
  struct Count {
    explicit Count(std::size_t count) : value(count) {}
    const std::size_t value;
  };
  std::mt19937 random(3);
  const auto points = clumps<float>(20000, random);
  on_every_target([&](Context& context) {
    const SmallTree tree(context, points);
    auto calls = upload(context, Ids{0});
    const auto field = make_field(
        context, tree, [](View<const Index> objects) { return Count(objects.size()); },
        [counter = calls.data()](const Count& left, const Count& right) {
          atomic_add(counter, 1);
          return Count(left.value + right.value);
        });
    EXPECT_EQ(download(calls), Ids{tree.leaf_count() - 1});
    EXPECT_EQ(download(detail::view_as<const std::size_t>(field.values()))[0], points.size());
  });
}

TEST(RadixTreeFields, RadiiKeepTheirPrecisionAndRefuseNan) {
  on_every_target([](Context& context) {
    const auto tree = nine_point_tree<std::uint32_t, std::int64_t>(context, {.reduction = 3});
    std::vector<double> radii(9, -1);
    radii[8] = 1 + 0x1p-50;
    const auto largest = [&](double tolerance) {
      return download(interaction_radii(context, tree, radii, tolerance).values());
    };
    EXPECT_THAT(largest(0.5), ElementsAre(0.5 + 0x1p-51, 0.5 + 0x1p-51, 0));
    EXPECT_THAT(download(interaction_radii(context, tree, std::vector(9, 2.0F)).values()),
                ElementsAre(2, 2, 2));
    EXPECT_THAT([&] { largest(NAN); }, is_refused("'tolerance' is NaN"));
    radii[5] = radii[7] = NAN;
    EXPECT_THAT([&] { largest(1); }, is_refused("radii[5] is NaN"));
    radii.resize(5);
    EXPECT_THAT([&] { largest(1); }, is_refused("'radii' has 5 elements but the tree has 9"));
  });
}

TEST(RadixTreeFields, QueriesFindObjectsOutsideTheBox) {
  std::mt19937 random(4);
  const auto points = clumps<float>(500, random);
  const auto around = [](const Vec3<float>& p) {
    return Box<float>{{p[0] - 0.1F, p[1] - 0.1F, p[2] - 0.1F},
                      {p[0] + 0.1F, p[1] + 0.1F, p[2] + 0.1F}};
  };
  const auto holds = [](const Box<float>& box, const Vec3<float>& p) {
    return nearest_in(box, p) == p;
  };
  Ids expected;
  Box<float> bounds = Box<float>::empty();
  for (const Vec3<float>& point : points) {
    bounds = merge(bounds, {point, point});
    expected.push_back(static_cast<Index>(
        std::ranges::count_if(points, [&](const auto& p) { return holds(around(point), p); })));
  }
  on_every_target([&](Context& context) {
    const auto positions = upload(context, points);
    const SmallTree tree(context, {{-0.5, -0.5, 0}, {0.5, 0.25, 0.5}}, positions, {.reduction = 2});
    Buffer<Index> found(context, points.size());
    for_each_object(
        context, tree, [=, view = tree.view(), p = positions.data(), out = found.data()](Index i) {
          out[i] = 0;
          view.walk_objects([&](const SmallTree::Node& node) { return node.meets(around(p[i])); },
                            [&](Index j) { out[i] += holds(around(p[i]), p[j]) ? 1 : 0; });
        });
    EXPECT_EQ(download(found), expected);
    EXPECT_TRUE(download(fitted_boxes(context, tree, positions).values())[0] == bounds);
    EXPECT_THAT([&] { (void)fitted_boxes(context, tree, positions.view().slice(0, 9)); },
                is_refused("'points' has 9 elements"));
  });
}

TEST(RadixTreeFields, ACutTreeAndItsFieldTravelAndStillCoverEveryObjectOnce) {
  std::mt19937 random(6);
  const auto points = clumps<float>(2000, random);
  on_every_target([&](Context& context) {
    const SmallTree tree(context, points, {.reduction = 1});
    const auto counts = make_field(
        context, tree, [](View<const Index> objects) { return objects.size(); }, std::plus<>{});
    const auto top = cut_where(context, tree, [](const SmallTree::Node& node) {
      return node.meets({{0, 0, 0}, {0.5, 0.5, 0.5}});
    });
    std::vector<std::byte> message = record_of(top.tree);
    serialise(gather(context, counts, top.node_map), message);

    Context& other = contexts().back();
    std::span<const std::byte> stream = message;
    const auto received = read_tree<std::uint32_t, float>(other, stream);
    const auto field = read_field<std::size_t>(other, stream, received.node_count());
    EXPECT_TRUE(stream.empty() && received.size() > 0 && received.size() < 1000);
    Buffer<std::size_t> covered(other, received.leaf_count());
    for_each_leaf(
        other, received,
        [view = received.view(), count = field.view(), out = covered.data()](SmallTree::Node own) {
          std::size_t total = 0;
          view.walk_objects(
              [&](const SmallTree::Node& node) { return !node.is_stub() && node.meets(own.box()); },
              [&](Index) { ++total; },
              [&](const SmallTree::Node& node) { total += count[node.id()]; });
          out[own.leaf()] = total;
        });
    EXPECT_EQ(download(covered), std::vector(received.leaf_count(), points.size()));
  });
}

}  // namespace
}  // namespace kith::testing::karras
