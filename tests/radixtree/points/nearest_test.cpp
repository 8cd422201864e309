// Nearest neighbours against brute force, and on the inputs where libraries are known to fail.
#include <gmock/gmock.h>

#include "all_nearest.hpp"
#include "support/cloud_properties.hpp"
#include "support/random_search.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

template <Precision Real>
void check_nearest(const Cloud<Real>& homes, const Cloud<Real>& points, const PeriodicCell& cell,
                   const NearestOptions& options) {
  const Entries<Real> expected = all_nearest(homes, points, cell, options);
  on_every_target([&](Context& context) {
    expect_nearest(context, homes, points, Tree(context, points, {.cell = cell}), options,
                   expected);
  });
}

template <Precision Real>
Table nearest_rows(const Cloud<Real>& homes, const Cloud<Real>& points, std::size_t k) {
  return same_on_every_target([&](Context& context) {
    return nearest_for(context, homes, points, Tree(context, points), {.k = k});
  });
}

template <class Real>
class Nearest : public ::testing::Test {};
using NearestPrecisions = ::testing::Types<float, double>;
TYPED_TEST_SUITE(Nearest, NearestPrecisions, );

TYPED_TEST(Nearest, MatchesBruteForceInAnyCell) {
  check_property(
      [] {
        const RandomSearch<TypeParam> search(any_seed());
        RC_PRE(!search.options().systems);
        NearestOptions options{.k = *rc::gen::element<std::size_t>(0, 1, 4, 5, 16, 17, 33, 64, 65)};
        if (*rc::gen::element(false, false, true))
          options.within = *rc::gen::element(0.0, 0.5, 1.0, 2.5);
        check_nearest(search.homes(), search.points(), search.first_cell(), options);
        RC_ASSERT(!::testing::Test::HasFailure());
      },
      120);
}

TYPED_TEST(Nearest, MatchesBruteForceOnClumps) {
  check_property(
      [] {
        std::mt19937 random(any_seed());
        const double scale = *rc::gen::element(1e-9, 0.37e-8, 1e-22);
        const auto points = clumps<TypeParam, 3>(scale, random);
        const auto queries = clumps<TypeParam, 3>(scale, random);
        check_nearest(*rc::gen::element(false, true) ? queries : points, points, open_space,
                      {.k = *rc::gen::element<std::size_t>(1, 3, 15, 32, 50, 300)});
        RC_ASSERT(!::testing::Test::HasFailure());
      },
      50);
}

TYPED_TEST(Nearest, ALargePeriodicCloudThatIsWrappedOrNot) {
  const PeriodicCell cell{{{{1, 0, 0}, {0.3, 1, 0}, {0, -0.2, 1}}}};
  const NearestOptions options{.k = 15};
  for (const double side : {0.8, 3.0}) {
    const auto points = uniform_cloud<TypeParam>(2500, 5, side);
    const Table rows = same_on_every_target([&](Context& context) {
      return nearest(context, Tree(context, points, {.cell = cell}), options);
    });
    for (Index i = 0; i < points.size(); i += 61)
      ASSERT_EQ(rows[i],
                table_of(nearest_row(points, cell, i, points[i], true, options), i + 1)[i]);
  }
}

TYPED_TEST(Nearest, ACellSoLargeThatFewRowsReachAFace) {
  const PeriodicCell cell{{{{1, 0, 0}, {0.05, 1, 0}, {0, 0, 1}}}};
  const auto points = uniform_cloud<TypeParam>(70000, 5, 1);
  const auto queries = uniform_cloud<TypeParam>(16, 6, 1.1);
  for (const NearestOptions& options : {NearestOptions{.k = 34}, {.k = 9, .within = 0.03}})
    check_nearest(queries, points, cell, options);

  const auto few = uniform_cloud<TypeParam>(6000, 7, 1);
  const Table rows = same_on_every_target([&](Context& context) {
    return nearest(context, Tree(context, few, {.cell = cell}), {.k = 3});
  });
  for (Index i = 0; i < few.size(); i += 61)
    ASSERT_EQ(rows[i], table_of(nearest_row(few, cell, i, few[i], true, {.k = 3}), i + 1)[i]);
}

/// Only scattered rows are searched for again with images, so a packet's slots have gaps.
TEST(NearestInACell, HasTheSameRowsOnLanesWhicheverReachAFace) {
  const PeriodicCell cell{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
  for (unsigned seed = 0; seed < 100; ++seed) {
    const auto points = uniform_cloud<float>(2000, seed, 1);
    const Table rows = same_on_every_target([&](Context& context) {
      return nearest(context, Tree(context, points, {.cell = cell}), {.k = 1});
    });
    for (Index i = 0; i < points.size(); ++i) ASSERT_NE(rows[i].at(0), i) << "seed " << seed;
  }
}

TYPED_TEST(Nearest, KLargerThanNAndLargeK) {
  using Points = Cloud<TypeParam>;
  const Points three{{0, 0, 0}, {2, 0, 0}, {5, 0, 0}};
  EXPECT_EQ(nearest_rows(Points{{4, 0, 0}}, three, 8), (Table{{2, 1, 0}}));
  EXPECT_EQ(nearest_rows(three, three, std::size_t{1} << 40), (Table{{1, 2}, {0, 2}, {1, 0}}));
  EXPECT_EQ(nearest_rows(three, Points{}, 2), Table(3));
  EXPECT_EQ(nearest_rows(Points{}, three, 2), Table{});
  std::vector<Index> first(2500);
  std::iota(first.begin(), first.end(), 0);
  EXPECT_EQ(nearest_rows(Points{{-1, 0, 0}}, lattice<TypeParam>(3000, 1, 1), 2500), Table{first});
}

TYPED_TEST(Nearest, LongRowsOnEachSideOfEveryThreshold) {
  const auto queries = uniform_cloud<TypeParam>(5, 2, 12);
  const Cloud<TypeParam> sites{{0, 0, 0}, {5, 6, 6}, {5.5, 5.5, 5.5}};
  for (const std::size_t k : {33, 96, 97, 320, 321, 1024, 1025}) {
    for (const PeriodicCell& cell : {open_space, PeriodicCell::orthorhombic(12, 12, 12)}) {
      check_nearest(queries, uniform_cloud<TypeParam>(1728, 3, 12), cell, {.k = k});
      check_nearest(sites, lattice<TypeParam>(12, 12, 12), cell, {.k = k});
    }
    check_nearest(sites, Cloud<TypeParam>(2000, {1, 1, 1}), open_space, {.k = k});
  }
}

TYPED_TEST(Nearest, TiesGoToTheLowerIndex) {
  using Row = std::vector<Index>;
  const auto block = lattice<TypeParam>(3, 3, 3);
  EXPECT_EQ(nearest_rows(block, block, 4)[13], (Row{4, 10, 12, 14}));
  EXPECT_EQ(nearest_rows<TypeParam>({{1.5, 1.5, 1.5}}, block, 3)[0], (Row{13, 14, 16}));
  // So many that comparing each with all would not end.
  const Cloud<TypeParam> copies(200000, {1, 1, 1});
  const Table rows = nearest_rows(copies, copies, 3);
  EXPECT_EQ(rows[1], (Row{0, 2, 3}));
  EXPECT_EQ(rows.back(), (Row{0, 1, 2}));
}

TYPED_TEST(Nearest, CoincidentPointsAcrossAFaceTakeNoQuadraticTime) {
  constexpr Index count = 100000;
  Cloud<TypeParam> points(count, {TypeParam(0.01), 0.5, 0.5});
  for (const bool is_wrapped : {false, true}) {
    if (is_wrapped) points[0] = {-5.5, 0, 0};
    const Index first = is_wrapped ? 1 : 0;
    on_every_target([&](Context& context) {
      // One lane takes some hundreds of slow steps for each query before it turns to a heap.
      const bool is_fast =
          context.is_host() ? context.simd() != Simd::none : detail::devices_are_gpus;
      const Cloud<TypeParam> queries(is_fast ? count : 100, {TypeParam(0.99), 0.5, 0.5});
      const Tree tree(context, points, {.cell = PeriodicCell::orthorhombic(1, 1, 1)});
      EXPECT_TRUE(
          table_of(nearest(context, queries, tree, {.k = 2, .contents = {.shifts = is_wrapped}})) ==
          Table(queries.size(), {first, first + 1}));
    });
  }
}

/// They wrap to one place, but the formula rounds their distances differently.
TYPED_TEST(Nearest, PointsThatShareOnlyAnImageAreToldApart) {
  Cloud<TypeParam> points;
  for (int i = 0; i < 200; ++i) points.push_back({TypeParam(0.25 + i * 37 % 100), 0.5, 0.5});
  check_nearest(uniform_cloud<TypeParam>(40, 9), points, PeriodicCell::orthorhombic(1, 1, 1),
                {.k = 3});
}

TEST(Nearest2D, APlaneWithOnePeriodicAxis) {
  const auto flat = uniform_cloud<float, 2>(400, 6, 5);
  Cloud<float> solid;
  for (const auto& [x, y] : flat) solid.push_back({x, y, 0});
  const PeriodicCell strip{PeriodicCell::rectangle(5, 0).vectors, {true, false, false}};
  EXPECT_EQ(same_on_every_target([&](Context& context) {
              return nearest(context, Tree(context, flat, {.cell = strip}), {.k = 6});
            }),
            table_of(all_nearest(solid, solid, strip, {.k = 6}), 400));
}

/// From the middle of a sphere, a walk can rule out hardly any of it.
TEST(NearestInAHollow, SearchesAllOfItsWall) {
  auto points = uniform_cloud<float>(60000, 15, 2);
  for (auto& [x, y, z] : points) {
    const float length = std::hypot(x - 1, y - 1, z - 1);
    x = (x - 1) / length, y = (y - 1) / length, z = (z - 1) / length;
  }
  check_nearest<float>({{0, 0, 0}, points[3], {0, 0.001F, 0}}, points, open_space, {.k = 4});
}

TEST(NearestAcrossAVacuum, IsTheImageStraightAcross) {
  on_every_target([](Context& context) {
    const Tree tree(context, Cloud<float>{{0.5, 0.5, 0.5}},
                    {.cell = PeriodicCell::orthorhombic(1, 1, 3000)});
    const auto list =
        nearest(context, Cloud<float>{{0.5, 0.5, 2000.5}}, tree, {.k = 1, .contents = everything});
    EXPECT_EQ(download(list.shifts()), (std::vector<Shift>{{0, 0, 1}}));
  });
}

/// So many that they sort by long codes.
TEST(NearestInALargeCloud, MatchesBruteForce) {
  auto points = uniform_cloud<float>(detail::most_items_for_short_codes, 12);
  for (const auto& point : uniform_cloud<float>(999, 13, 1e-7)) points.push_back(point);
  const Cloud<float> queries{{0, 0, 0}, {0.5, 0.3F, 0.9F}, {4, 4, -1}};
  Table expected;
  for (const auto& query : queries) {
    std::vector<std::pair<float, Index>> all;
    all.reserve(points.size());
    for (Index j = 0; j < points.size(); ++j)
      all.emplace_back(entry_for(0, j, query, points[j], open_space, {}).squared_distance, j);
    std::partial_sort(all.begin(), all.begin() + 3, all.end());
    expected.push_back({all[0].second, all[1].second, all[2].second});
  }
  Context& context = contexts().back();
  EXPECT_EQ(table_of(nearest(context, queries, Tree(context, points), {.k = 3})), expected);
}

TEST(NearestCallback, SeesEachRowInOrder) {
  const auto points = uniform_cloud<float>(300, 7, 2);
  const auto cell = PeriodicCell::orthorhombic(2, 2, 1);
  on_every_target([&](Context& context) {
    auto lengths = upload(context, std::vector<Index>(points.size()));
    Buffer<Entry<float>> seen(context, points.size() * 5);
    for_each_nearest(context, Tree(context, points, {.cell = cell}), {.k = 5},
                     [length = lengths.data(), out = seen.data()](const Pair<float>& pair) {
                       out[5 * pair.i + length[pair.i]++] = {
                           pair.i, pair.j, pair.shift, pair.separation, pair.squared_distance};
                     });
    EXPECT_EQ(download(seen), all_nearest(points, points, cell, {.k = 5}));
  });
}

TEST(NearestRefusals, NameTheCause) {
  const Cloud<float> stray{{0, 0, 0}, {1, 0, 0}, {0, 0, 1e30F}};
  const PeriodicCell slab{PeriodicCell::rectangle(2, 2)};
  on_every_target([&](Context& context) {
    const Tree tree(context, stray);
    for (const ListContents contents : {ListContents{}, everything})
      EXPECT_THAT([&] { (void)nearest(context, tree, {.k = 1, .contents = contents}); },
                  is_refused("points[2] is too far from its neighbours"));
    EXPECT_EQ(table_of(nearest(context, tree, {.k = 2, .within = 5})), (Table{{1}, {0}, {}}));
    EXPECT_THAT([&] { (void)nearest(context, tree, {.k = 1, .within = -1}); },
                is_refused("within is -1"));
    EXPECT_THAT([&] { (void)nearest(context, tree, {.k = 1, .cell = slab}); },
                is_refused("cell is set"));
    EXPECT_THAT([&] { (void)nearest(context, Cloud<float>{{0, NAN, 0}}, tree, {.k = 1}); },
                is_refused("queries[0]"));

    const Tree periodic(context, stray, {.cell = slab});
    EXPECT_EQ(table_of(nearest(context, periodic, {.k = 1})), (Table{{1}, {0}, {2}}));
    for (const Vec3<float> far : {Vec3<float>{0, 0, -1e25F}, Vec3<float>{1e20F, 0, 0}})
      EXPECT_THAT([&] { (void)nearest(context, Cloud<float>{{0, 0, 0}, far}, periodic, {.k = 1}); },
                  is_refused("queries[1] is too far"));
  });
  Context small({.device = Device::host(), .memory_limit = 1 << 26});
  EXPECT_THROW((void)nearest(small, Tree(small, uniform_cloud<float>(100000, 8)), {.k = 50000}),
               OutOfMemory);
}

}  // namespace
}  // namespace kith::testing
