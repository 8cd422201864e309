// The calls that choose their own method.
#include <gtest/gtest.h>

#include <numeric>

#include "kith/neighbours.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {
namespace {

TEST(FrontDoor, TakesTheTreeOnlyWhereRadiiWouldSwampTheGrid) {
  const auto points = uniform_cloud<float>(20000, 1);
  const auto method_for = [&](float usual, float first) {
    std::vector<float> radii(points.size(), usual);
    radii[0] = first;
    std::vector<Method> chosen;
    on_every_target([&](Context& context) {
      chosen.push_back(
          count_neighbours(context, points, {.radii = Radii{RadiusRule::sum, radii}}).method);
    });
    EXPECT_EQ(std::ranges::count(chosen, chosen.front()), chosen.size());
    return chosen.front();
  };
  EXPECT_EQ(method_for(0.02F, 0.02F), Method::grid);
  EXPECT_EQ(method_for(0.02F, 0.03F), Method::grid);
  EXPECT_EQ(method_for(0.00001F, 0.002F), Method::grid);  // its cells are nearly empty anyway
  EXPECT_EQ(method_for(0.02F, 0.3F), Method::tree);
}

TEST(FrontDoor, CallbacksSeeTheListByEitherMethod) {
  const auto points = uniform_cloud<float>(700, 2);
  const auto queries = uniform_cloud<float>(90, 3);
  const auto sums_of = [](const Table& rows) {
    std::vector<Index> sums;
    for (const auto& row : rows) sums.push_back(std::accumulate(row.begin(), row.end(), Index{0}));
    return sums;
  };
  const auto own = sums_of(all_pairs(points, points, 0.15, ListKind::full));
  const auto foreign = sums_of(all_pairs(queries, points, 0.15, ListKind::directed));
  for (const Method method : {Method::grid, Method::tree}) {
    on_every_target([&](Context& context) {
      const SearchOptions options{.cutoff = 0.15, .method = method};
      const auto term = [](const Pair<float>& pair) { return pair.j; };
      EXPECT_EQ(download(sum_over_neighbours(context, points, options, term)), own);
      EXPECT_EQ(download(sum_over_neighbours(context, queries, points, options, term)), foreign);
      Buffer<Index> sums(context, points.size());
      const auto add = [sum = sums.data()](const Pair<float>& pair) { sum[pair.i] += pair.j; };
      fill(context, sums, 0);
      for_each_pair(context, points, options, add);
      EXPECT_EQ(download(sums), own);
      fill(context, sums, 0);
      for_each_pair(context, queries, points, options, add);
      EXPECT_EQ(download(sums.view().slice(0, queries.size())), foreign);
    });
  }
}

/// A device gives each thread two homes once there are many.
TEST(FrontDoor, SumsOverALargeCloudAreItsCounts) {
  const auto points = uniform_cloud<float>(70001, 4);
  Context& context = contexts().back();
  for (const auto& cell :
       {std::optional<PeriodicCell>{}, std::optional(PeriodicCell::orthorhombic(1, 1, 1))})
    EXPECT_TRUE(
        download(sum_over_neighbours(context, points,
                                     {.cutoff = 0.03, .cell = cell, .method = Method::tree},
                                     [](const Pair<float>&) { return Index{1}; })) ==
        download(count_neighbours(context, points, {.cutoff = 0.03, .cell = cell}).per_row));
}

TEST(FrontDoor, NearestBuildsItsOwnTree) {
  const Cloud<double, 2> points{{0, 0}, {1, 0}, {9.5, 0}};
  on_every_target([&](Context& context) {
    EXPECT_EQ(table_of(nearest(context, points, {.k = 1})), (Table{{1}, {0}, {1}}));
    EXPECT_EQ(table_of(nearest(context, points, {.k = 1, .cell = PeriodicCell::rectangle(10, 10)})),
              (Table{{2}, {0}, {0}}));
    EXPECT_EQ(table_of(nearest(context, Cloud<double, 2>{{8, 0}}, points, {.k = 2})),
              (Table{{2, 1}}));
  });
}

}  // namespace
}  // namespace kith::testing
