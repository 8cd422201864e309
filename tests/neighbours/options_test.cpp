// Radii, owned and ghost points, rebuilding, and the refusal of bad options.
#include <gmock/gmock.h>

#include <limits>

#include "kith/neighbours.hpp"
#include "support/all_images.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(SortedRows, OfEveryLengthUpToAThousand) {
  // Along the line points crowd ever closer, in pairs that tie.
  Cloud<float> points;
  for (Index i = 0; i < 1200; ++i) {
    const Index place = i * 7 % 1200 / 2 + 1;
    points.push_back({300.0F / static_cast<float>(place), 0, 0});
  }
  for (const RowOrder order : {RowOrder::by_index, RowOrder::by_distance}) {
    Table expected(points.size());
    for (Index i = 0; i < points.size(); ++i) {
      const auto squared = [&](Index j) { return squared_distance(points[i], points[j]); };
      for (Index j = 0; j < points.size(); ++j)
        if (j != i && squared(j) <= 4) expected[i].push_back(j);
      if (order == RowOrder::by_distance)
        std::ranges::sort(expected[i], {}, [&](Index j) { return std::pair(squared(j), j); });
    }
    on_every_target([&](Context& context) {
      for (const bool distances : {false, true})
        EXPECT_TRUE(table_of(find_neighbours(
                        context, points,
                        {.cutoff = 2, .contents = {.distances = distances, .order = order}})) ==
                    expected);
    });
  }
}

TEST(Radii, TheThreeRules) {
  const Cloud<float> points{{0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {9, 0, 0}, {9.75, 0, 0}};
  on_every_target([&](Context& context) {
    const auto radii = upload(context, std::vector<float>{0.5, 2.5, 0.25, 6.5, 0.5});
    const auto rows = [&](RadiusRule rule, bool half) {
      return table_of(find_neighbours(
          context, points,
          {.radii = Radii{rule, radii}, .half = half, .contents = {.order = RowOrder::by_index}}));
    };
    EXPECT_EQ(rows(RadiusRule::gather, false), (Table{{}, {0, 2}, {}, {2, 4}, {}}));
    EXPECT_EQ(rows(RadiusRule::max, true), (Table{{1}, {2}, {3}, {4}, {}}));
    EXPECT_EQ(rows(RadiusRule::sum, true), (Table{{1}, {2, 3}, {3}, {4}, {}}));
  });
}

TEST(GlobalIds, RanksWithTheirOwnGhostsFindEachPairOnce) {
  constexpr double cutoff = 0.6;  // so that a point can meet a ghost of itself on its own rank
  const auto points = uniform_cloud<double>(60, 3, 0.5);
  const PeriodicCell ring{{{{0.5, 0, 0}}}, {true, false, false}};
  on_every_target([&](Context& context) {
    Offset pairs = 0;
    for (const Index first : {0, 30}) {
      Cloud<double> local;
      std::vector<std::uint64_t> ids;
      for (const double image : {0.0, -1.0, -0.5, 0.5, 1.0, 1.5, -1.5})
        for (Index i = 0; i < 60; ++i) {
          const Index id = (first + i) % 60;
          local.push_back({points[id][0] + image, points[id][1], points[id][2]});
          ids.push_back(id + 5000000000);
        }
      pairs += find_neighbours(
                   context, local,
                   {.cutoff = cutoff, .half = true, .global_ids = ids, .rows = IndexRange{0, 30}})
                   .pairs();
    }
    EXPECT_EQ(pairs, count_neighbours(context, points, {.cutoff = cutoff, .cell = ring}).pairs());
  });
}

TEST(Rebuild, ReusesTheListsMemoryAndLeavesNothingStale) {
  const auto points = uniform_cloud<float>(2000, 4);
  on_every_target([&](Context& context) {
    NeighbourList list = find_neighbours(context, points, {.cutoff = 0.2, .contents = everything});
    const Index* const indices = list.indices().data();
    const Shift* const shifts = list.shifts().data();

    rebuild(context, list, points, {.cutoff = 0.1, .half = true, .contents = {.shifts = true}});
    EXPECT_EQ(list.indices().data(), indices);
    EXPECT_EQ(list.shifts().data(), shifts);
    EXPECT_EQ(list.shifts().size(), list.entries());
    EXPECT_THROW(list.distances<float>(), std::logic_error);
    EXPECT_EQ(sorted(table_of(list)), all_pairs(points, points, 0.1, ListKind::half));

    rebuild(context, list, points, points, {.cutoff = 0.15});
    EXPECT_EQ(list.indices().data(), indices);
    EXPECT_THROW(list.shifts(), std::logic_error);
    EXPECT_THROW(rebuild(context, list, points, {.cutoff = -1}), std::invalid_argument);
    EXPECT_EQ(list.kind(), ListKind::directed);
    EXPECT_EQ(sorted(table_of(list)), all_pairs(points, points, 0.15, ListKind::directed));
  });
}

TEST(Rebuild, LeavesTheListAsItWasWhenMemoryRunsOut) {
  const auto points = uniform_cloud<float>(2000, 4);
  on_every_target([&](const Context& like) {
    Context context({like.device(), like.threads(), like.simd(), 4000000});
    NeighbourList list = find_neighbours(context, points, {.cutoff = 0.25});
    const Table before = table_of(list);
    EXPECT_THROW(rebuild(context, list, points, {.cutoff = 0.24, .contents = everything}),
                 OutOfMemory);
    EXPECT_THROW(rebuild(context, list, points, {.cutoff = 2}), OutOfMemory);
    EXPECT_THROW(
        rebuild(context, list, points, {.cutoff = 2}, [](const Pair<float>&) { return true; }),
        OutOfMemory);
    EXPECT_TRUE(table_of(list) == before);
  });
}

TEST(Refusals, NameTheArgumentAndTheFirstBadIndex) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const Cloud<float> points{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
  const std::vector<float> radii{1, 1, 1};
  const std::vector<float> bad_radii{1, -2, -3};
  const std::vector<float> short_radii{1};
  const std::vector<double> wide_radii{1, 1, 1};
  const std::vector<Index> numbers{0, 1, 7};
  const std::vector<Index> starts{0, 1, 3};
  const std::vector<Index> falling{0, 2, 1, 3};
  const std::vector<double> table{1, 2, 2, 1};
  const std::vector<double> lopsided{1, 2, 3, 1};
  const std::vector<std::uint64_t> ids{1, 2, 3};
  const auto box = PeriodicCell::orthorhombic(4, 4, 4);
  const std::vector cells{box, PeriodicCell::orthorhombic(4, nan, 4)};
  const std::vector<std::pair<SearchOptions, const char*>> refusals{
      {{}, "cutoff is not set"},
      {{.cutoff = nan}, "cutoff is nan"},
      {{.cutoff = 1, .radii = Radii{RadiusRule::sum, radii}}, "more than one"},
      {{.radii = Radii{RadiusRule::sum, bad_radii}}, "radii.of_points[1] is -2"},
      {{.radii = Radii{RadiusRule::sum, short_radii}}, "radii.of_points has 1 elements"},
      {{.radii = Radii{RadiusRule::sum, wide_radii}}, "not in the precision"},
      {{.radii = Radii{RadiusRule::gather, radii}, .half = true}, "gather rule has no half"},
      {{.types = TypeCutoffs{table, numbers}}, "types.of_points[2] is 7"},
      {{.types = TypeCutoffs{lopsided, numbers}}, "not symmetric"},
      {{.types = TypeCutoffs{wide_radii, numbers}}, "square table"},
      {{.cutoff = 1, .global_ids = ids}, "only a half list"},
      {{.cutoff = 1, .cell = PeriodicCell::orthorhombic(3, 3, 0)}, "vector 2 is periodic but zero"},
      {{.cutoff = 1, .cell = PeriodicCell{{{{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}}}}},
       "cell is singular"},
      {{.cutoff = 0, .cell = PeriodicCell::orthorhombic(1e-9, 1, 1)}, "points[1] is more than"},
      {{.cutoff = 1, .systems = Systems{starts, cells}}, "systems.cells[1] has nan"},
      {{.cutoff = 1, .cell = box, .systems = Systems{starts, cells}}, "both set"},
      {{.cutoff = 1, .systems = Systems{numbers}}, "not from 0 to 3"},
      {{.cutoff = 1, .systems = Systems{falling}}, "systems.starts[2] is below"},
      {{.cutoff = 1, .rows = IndexRange{1, 4}}, "rows is [1, 4)"},
      {{.cutoff = 1, .row_subset = numbers}, "row_subset[2] is 7"},
  };
  on_every_target([&](Context& context) {
    for (const auto& refusal : refusals)
      EXPECT_THAT([&] { (void)find_neighbours(context, points, refusal.first); },
                  ThrowsMessage<std::invalid_argument>(HasSubstr(refusal.second)));
    const Cloud<float> not_finite{{0, 0, 0}, {1, HUGE_VALF, 0}};
    EXPECT_THAT(
        [&] { (void)find_neighbours(context, not_finite, {.cutoff = 1, .cell = box}); },
        ThrowsMessage<std::invalid_argument>(HasSubstr("points[1] has a coordinate that is NaN")));
  });
}

TEST(Refusals, TooManyImagesOrPairsAreRefusedBeforeTheyAreMade) {
  const auto points = uniform_cloud<double>(10000, 5);
  const auto cell = PeriodicCell::orthorhombic(1, 1, 1);
  on_every_target([&](const Context& like) {
    Context context({like.device(), like.threads(), like.simd()});
    for (const double cutoff : {12.0, 1e3, 1e6, 1e100})
      EXPECT_THAT([&] { (void)find_neighbours(context, points, {.cutoff = cutoff, .cell = cell}); },
                  ThrowsMessage<OutOfMemory>(HasSubstr("the list has at least")));
    EXPECT_THAT([&] { (void)count_neighbours(context, points, {.cutoff = 1e3, .cell = cell}); },
                ThrowsMessage<OutOfMemory>(HasSubstr("periodic images")));
    EXPECT_THAT(
        [&] {
          (void)find_neighbours(context, points,
                                {.cutoff = 12, .cell = cell, .rows = IndexRange{5, 9000}});
        },
        ThrowsMessage<OutOfMemory>(HasSubstr("the list has at least")));
    EXPECT_LT(context.pool()->usage().peak, 100 * points.size());
  });
}

}  // namespace
}  // namespace kith::testing
