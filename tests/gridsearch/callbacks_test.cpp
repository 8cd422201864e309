#include <gmock/gmock.h>

#include <numeric>

#include "kith/gridsearch/operators.hpp"
#include "support/all_images.hpp"
#include "support/lists.hpp"

namespace kith::testing {
namespace {

TEST(Callbacks, AHalfSearchWithAtomicsGivesTheForcesOfAFullSum) {
  const auto points = uniform_cloud<double>(3000, 8);
  const auto cell = PeriodicCell::orthorhombic(1, 1, 1);
  const auto force_on_i = [](Index, Index, const Vec3<double>& d, double squared) {
    const double push = squared - 0.01;
    return Vec3<double>{push * d[0], push * d[1], push * d[2]};
  };
  on_every_target([&](Context& context) {
    const auto expected = download(sum_over_neighbours(
        context, Grid(context, points, {.cutoff = 0.1, .cell = cell}), force_on_i));
    auto forces = upload(context, std::vector<Vec3<double>>(points.size()));
    for_each_pair(context, Grid(context, points, {.cutoff = 0.1, .half = true, .cell = cell}),
                  [force_on_i, force = forces.view()](Index i, Index j, const Vec3<double>& d,
                                                      double squared) {
                    const Vec3<double> on_i = force_on_i(i, j, d, squared);
                    for (int axis = 0; axis < 3; ++axis) {
                      atomic_add(&force[i][axis], on_i[axis]);
                      atomic_add(&force[j][axis], -on_i[axis]);
                    }
                  });
    const auto found = download(forces);
    EXPECT_GT(std::abs(found[0][0]), 1e-6);
    for (Index i = 0; i < points.size(); ++i)
      ASSERT_THAT(found[i], ::testing::Pointwise(::testing::DoubleNear(1e-15), expected[i]));
  });
}

TEST(Callbacks, SeeRowsOfAnyLength) {
  Cloud<float> points = uniform_cloud<float>(5000, 9, 0.1);
  for (const auto& point : uniform_cloud<float>(3000, 10, 10)) points.push_back(point);
  on_every_target([&](Context& context) {
    const Grid grid(context, points, {.cutoff = 0.5, .rows = IndexRange{4900, 8000}});
    const auto lengths =
        download(sum_over_neighbours(context, grid, [](const Pair<float>&) { return Index{1}; }));
    EXPECT_EQ(lengths[0], 0);
    EXPECT_EQ(lengths[4900], reference_row(points, points, 4900, 0.5, ListKind::full).size());
    EXPECT_TRUE(lengths == download(grid.count(context).per_row));
  });
}

/// Adds up the numbers of each home's neighbours.
struct NeighbourSum {
  Index* sums;
  Index sum = 7;

  void begin(Index) { sum = 0; }
  void operate(Index, Index near) { sum += near; }
  void end(Index home) const { sums[home] = sum; }
};

struct MarkBoth {
  Index* marks;

  void operate(Index home, Index near) const {
    atomic_add(marks + home, near);
    atomic_add(marks + near, home);
  }
};

TEST(GridOperators, OperateOnTheEntriesOfTheList) {
  const auto points = uniform_cloud<float>(700, 11);
  std::vector<Index> expected;
  Offset entries = 0;
  for (const auto& row : all_pairs(points, points, 0.2, ListKind::full)) {
    expected.push_back(std::reduce(row.begin(), row.end()));
    entries += row.size();
  }
  on_every_target([&](Context& context) {
    const Grid full(context, points, {.cutoff = 0.2});
    Buffer<Index> sums(context, points.size());
    EXPECT_EQ(search_insiders_full(context, full, NeighbourSum{sums.data()}), entries);
    EXPECT_EQ(download(sums), expected);

    const Grid half(context, points, {.cutoff = 0.2, .half = true});
    auto marks = upload(context, std::vector<Index>(points.size()));
    auto counter = upload(context, std::array<Offset, 1>{5});
    search_insiders_half(context, half, MarkBoth{marks.data()}, AddCountTo{counter.view()});
    EXPECT_EQ(download(marks), expected);
    EXPECT_EQ(download(counter).front(), 5 + entries / 2);
    EXPECT_EQ(search_insiders_full<StencilKind::forward>(context, half, NeighbourSum{sums.data()}),
              entries / 2);

    const Grid directed(context, points, points, {.cutoff = 0.2});
    EXPECT_EQ(search_outsiders(context, directed, MarkBoth{marks.data()}), entries + points.size());
    EXPECT_THROW(search_insiders_half(context, full, MarkBoth{marks.data()}),
                 std::invalid_argument);
    EXPECT_THROW(search_outsiders(context, full, MarkBoth{marks.data()}), std::invalid_argument);
  });
}

TEST(Grid, KeepsItsOwnCopyAndRefusesAnotherTarget) {
  on_every_target([](Context& context) {
    auto points = lattice<float>(4, 4, 4);
    std::vector<float> radii(points.size(), 0.5F);
    const Grid grid(context, points, {.radii = Radii{RadiusRule::sum, radii}});
    std::ranges::fill(points, Vec3<float>{});
    std::ranges::fill(radii, 9.0F);
    EXPECT_EQ(grid.count(context).pairs(), 144);
    for (Context& other : contexts())
      if (other.device() != context.device()) {
        EXPECT_THROW((void)grid.count(other), std::invalid_argument);
      }
  });
}

}  // namespace
}  // namespace kith::testing
