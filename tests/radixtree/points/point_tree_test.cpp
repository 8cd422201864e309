// A tree that is kept: single queries from a kernel, searches that borrow it, and refits.
#include <gmock/gmock.h>

#include "all_nearest.hpp"
#include "kith/radixtree/node_boxes.hpp"
#include "support/property.hpp"
#include "support/random_search.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

/// What `for_each_within` finds round each point, with the point's own radius.
template <Precision Real>
Entries<Real> singly_within(Context& context, const PointTree<Real>& tree,
                            const std::vector<Real>& radii, RadiusRule rule, std::size_t most) {
  Buffer<Entry<Real>> found(context, most);
  auto count = upload(context, std::array<Index, 1>{});
  const auto resident = upload(context, radii);
  for_each(context, tree.size(),
           [view = tree.view(), out = found.view(), next = count.data(), radius = resident.data(),
            rule](Index slot) {
             const Index i = view.index(slot);
             view.for_each_within(
                 {view.position(slot), radius[i], rule, i}, [&](const Pair<Real>& pair) {
                   if (const Index at = atomic_add(next, 1); at < out.size())
                     out[at] = {pair.i, pair.j, pair.shift, pair.separation, pair.squared_distance};
                 });
           });
  found.truncate(download(count).front());
  return sorted(download(found));
}

template <Precision Real>
Entries<Real> all_within(const Cloud<Real>& points, const PeriodicCell& cell,
                         const std::vector<Real>& radii, RadiusRule rule) {
  return all_images(points, cell, [&](Index i, Index j) {
    const std::array cutoffs{radii[i], std::max(radii[i], radii[j]), radii[i] + radii[j]};
    return cutoffs.at(static_cast<int>(rule));
  });
}

template <class Real>
class KeptTree : public ::testing::Test {};
using KeptPrecisions = ::testing::Types<float, double>;
TYPED_TEST_SUITE(KeptTree, KeptPrecisions, );

TYPED_TEST(KeptTree, ServesEverySearchOption) {
  check_property([] {
    const RandomSearch<TypeParam> search(any_seed());
    SearchOptions options = search.options();
    options.contents = everything;
    const TreeOptions tree_options{.cell = std::exchange(options.cell, std::nullopt)};
    const Entries<TypeParam> expected = search.answer();
    for (Context& context : contexts()) {
      const Tree tree(context, search.points(), tree_options);
      const auto list = search.sets().queries
                            ? find_neighbours(context, search.homes(), tree, options)
                            : find_neighbours(context, tree, options);
      RC_ASSERT(sorted(entries_of<TypeParam>(context, list)) == expected);
    }
  });
}

/// The tree is built over other positions in another cell, and then refitted.
TYPED_TEST(KeptTree, AnswersForWhereverItIsRefittedTo) {
  using Real = TypeParam;
  check_property(
      [] {
        const RandomSearch<Real> search(any_seed());
        RC_PRE(!search.options().systems);
        const Cloud<Real>& points = search.points();
        const PeriodicCell& cell = search.first_cell();
        const auto rule = *rc::gen::element(RadiusRule::gather, RadiusRule::max, RadiusRule::sum);
        const Entries<Real> within = all_within(points, cell, search.radii(), rule);
        const NearestOptions options{.k = *rc::gen::element<std::size_t>(2, 20)};
        const Entries<Real> closest = all_nearest(points, points, cell, options);
        const auto earlier = uniform_cloud<Real>(points.size(), any_seed(), 6);
        const auto earlier_cell = *rc::gen::element(0, 1, 2);
        for (Context& context : contexts()) {
          const std::array cells{cell, open_space, PeriodicCell::orthorhombic(3, 4, 5)};
          Tree tree(context, earlier, {.cell = cells.at(earlier_cell), .radii = search.radii()});
          tree.refit(context, points,
                     earlier_cell == 0 ? TreeOptions{} : TreeOptions{.cell = cell});
          RC_ASSERT(singly_within(context, tree, search.radii(), rule, within.size() + 1) ==
                    within);
          const auto list = find_neighbours(
              context, tree, {.radii = Radii{rule, search.radii()}, .contents = everything});
          RC_ASSERT(sorted(entries_of<Real>(context, list)) == within);
          expect_nearest(context, points, points, tree, options, closest);
        }
        RC_ASSERT(!::testing::Test::HasFailure());
      },
      100);
}

TEST(KeptTreeView, FindsTheNearestFromAKernel) {
  const auto points = uniform_cloud<float>(500, 9);
  const Vec3<float> centre{0.5, 7.99F, 0.25};
  const auto cell = PeriodicCell::orthorhombic(1, 1, 1);
  const Entries<float> expected =
      nearest_row(points, cell, 0, centre, false, {.k = 20, .within = 0.17});
  ASSERT_LT(expected.size(), 20);
  on_every_target([&](Context& context) {
    const Tree tree(context, points, {.cell = cell});
    Buffer<Neighbour<float>> room(context, 20);
    Readback<std::array<std::size_t, 2>> result(context);
    for_each(context, 1, [=, view = tree.view(), out = room.data(), report = result.slot()](int) {
      const bool refuses = !view.nearest({{0, NAN, 0}}, {out, 20}) &&
                           !view.for_each_within({centre, -1}, [](const Pair<float>&) {});
      *report = {view.nearest({centre, 0.17F}, {out, 20})->size(), refuses ? 1U : 0U};
    });
    ASSERT_EQ(result.get(), (std::array<std::size_t, 2>{expected.size(), 1}));
    const auto found = download(room);
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_EQ(std::tuple(found[i].index, found[i].shift, found[i].squared_distance),
                std::tuple(expected[i].j, expected[i].shift, expected[i].squared_distance));
  });
}

TEST(KeptTreeRefit, BadInputLeavesTheTreeAndACopyKeepsItsPoints) {
  const auto block = lattice<float>(4, 4, 4);
  on_every_target([&](Context& context) {
    Tree tree(context, block);
    auto moved = block;
    moved[5][1] = NAN;
    EXPECT_THAT([&] { tree.refit(context, moved); }, is_refused("points[5]"));
    EXPECT_THAT([&] { tree.refit(context, Cloud<float>(3)); }, is_refused("has 3 points"));
    EXPECT_THAT([&] { tree.refit(context, block, {.radii = std::vector<float>(64, -1)}); },
                is_refused("radii[0]"));
    moved[5][1] = 1e12F;
    EXPECT_THAT([&] { tree.refit(context, moved, {.cell = PeriodicCell::orthorhombic(4, 4, 4)}); },
                is_refused("points[5] is more than"));
    const Tree copy = tree;
    tree.refit(context, moved);
    EXPECT_EQ(find_neighbours(context, copy, {.cutoff = 1}).pairs(), 144);
    EXPECT_EQ(find_neighbours(context, tree, {.cutoff = 1}).pairs(), 139);
  });
}

TEST(KeptTreeBoxes, HoldEachPointInOneLeafAndAllInTheRoot) {
  const auto points = uniform_cloud<float>(1000, 11);
  on_every_target([&](Context& context) {
    const auto boxes = download(node_boxes(context, Tree(context, points)));
    Box<float> bounds = Box<float>::empty();
    for (const auto& point : points) {
      bounds = merge(bounds, {point, point});
      EXPECT_EQ(
          std::ranges::count_if(std::span(boxes).subspan(boxes.size() / 2),
                                [&](const auto& leaf) { return nearest_in(leaf, point) == point; }),
          1);
    }
    EXPECT_EQ(boxes.front(), bounds);
  });
}

TEST(KeptTreeRefit, ImagesStayWithinTwoCellsOverManyLapsAndInAShrinkingCell) {
  on_every_target([](Context& context) {
    auto points = uniform_cloud<float>(60, 14);
    PeriodicCell cell = PeriodicCell::orthorhombic(1, 1, 1);
    Tree tree(context, points, {.cell = cell});
    for (int step = 0; step < 60; ++step) {
      for (float& coordinate : points[7]) coordinate = std::fmod(coordinate + 0.3F, 1.0F);
      tree.refit(context, points);
    }
    for (auto& point : points) point = {point[0] / 256, point[1] / 256, point[2] / 256};
    cell = PeriodicCell::orthorhombic(1.0 / 256, 1.0 / 256, 1.0 / 256);
    tree.refit(context, points, {.cell = cell});
    const Box<float> occupied = tree.state()->data.images.occupied;
    EXPECT_LE(occupied.high[0] - occupied.low[0], 2.001);
    const auto rows = table_of(nearest(context, tree, {.k = 8}));
    EXPECT_EQ(rows, table_of(nearest(context, Tree(context, points, {.cell = cell}), {.k = 8})));
  });
}

TEST(KeptTreeRefit, ASteadyStepAllocatesNothing) {
  const auto points = uniform_cloud<float>(3000, 10);
  on_every_target([&](Context& context) {
    Tree tree(context, points);
    std::size_t allocations = 0;
    for (int step = 0; step < 4; ++step) {
      allocations = context.pool()->usage().allocations;
      tree.refit(context, points);
      EXPECT_EQ(nearest(context, tree, {.k = 8}).entries(), 8 * points.size());
    }
    EXPECT_EQ(context.pool()->usage().allocations, allocations);
  });
}

}  // namespace
}  // namespace kith::testing
