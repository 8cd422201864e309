#include <kith/neighbours.hpp>
#include <limits>

#include "reference.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

Cloud<float> along_x(std::initializer_list<float> places) {
  Cloud<float> points;
  for (const float x : places) points.push_back({x, 0, 0});
  return points;
}

/// Clumps from single points to dense crowds, some coincident, in no order.
template <Precision Real>
Cloud<Real> clumps(std::size_t count, std::mt19937& random) {
  std::normal_distribution<double> normal;
  const auto centres = uniform_cloud<double>(1 + random() % 40, static_cast<unsigned>(random()));
  Cloud<Real> points(count);
  for (auto& point : points) {
    const std::size_t clump = random() % (1 + random() % centres.size());
    const double width = std::array{0.03, 0.01, 0.0, 0.1, 0.002}[clump % 5];
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = static_cast<Real>(centres[clump][axis] + width * normal(random));
  }
  return points;
}

TEST(Groups, TakeTheLabelOfTheirLowestMember) {
  expect_groups(Cloud<float>{}, {.link = 1}, {});
  expect_groups(along_x({3}), {.link = 1}, {0});
  expect_groups(along_x({3}), {.link = 1, .min_points = 2}, {no_group});
  expect_groups(along_x({7, 2, 0, 1, 8.5F}), {.link = 1}, {0, 1, 1, 1, 4});
  expect_groups(along_x({7, 2, 7}), {.link = 0}, {0, 1, 0});
  expect_groups(along_x({0, std::nextafter(1.0F, 2.0F)}), {.link = 1}, {0, 1});
  // The lowest member is a border point.
  expect_groups(along_x({0, 9, 2, 1}), {.link = 1, .min_points = 3}, {0, no_group, 0, 0});
}

TEST(Groups, ABorderPointJoinsItsLowestCoreAndBridgesNothing) {
  // The last point is nearer to core 2, whose group has the lower label, but core 1 is lower.
  expect_groups(along_x({-1.5F, 1, -0.75F, -1.25F, 1.5F, 1.75F, 0}), {.link = 1, .min_points = 4},
                {0, 1, 0, 0, 1, 1, 1});
}

TEST(Groups, EveryImageCountsTowardsACore) {
  const auto cube = PeriodicCell::orthorhombic(1, 1, 1);
  expect_groups(along_x({0.5F}), {.link = 1, .min_points = 7, .cell = cube}, {0});
  expect_groups(along_x({0.5F}), {.link = 1, .min_points = 8, .cell = cube}, {no_group});
  expect_groups(along_x({0, 0.5F}), {.link = 0.5, .min_points = 3, .cell = cube}, {0, 0});
  expect_groups(along_x({0.5F}), {.link = 1.5, .min_points = 20, .cell = cube}, {no_group});
}

TEST(Groups, ALinkFarLongerThanTheCellNeedsNoImages) {
  const std::vector<Index> one(100, 0);
  expect_groups(uniform_cloud<float>(100, 1),
                {.link = 1e6, .min_points = 100, .cell = PeriodicCell::orthorhombic(1, 2, 3)}, one);
  expect_groups(uniform_cloud<double, 2>(100, 1),
                {.link = 1e6, .cell = PeriodicCell::rectangle(1, 2)}, one);
  // Along an open axis, points can still be too far apart.
  expect_groups(Cloud<float>{{0, 0, 0}, {0, 0, 4}},
                {.link = 3, .cell = PeriodicCell::rectangle(1, 1)}, {0, 1});
}

template <Precision Real>
void check_groups_in_open_space(unsigned seed) {
  std::mt19937 random(seed);
  Cloud<Real> points = clumps<Real>(1500, random);
  if (seed % 3 == 0) points.push_back({Real(1e9), 0, 0});  // so that cells share buckets
  Cloud<Real, 2> flat;
  for (const auto& point : points) flat.push_back({point[0], point[1]});
  const double link = std::array{0.004, 0.01, 0.03, 0.08, 0.2}[seed % 5];
  const Table rows = all_pairs(points, points, link, ListKind::full);
  const Table flat_rows = all_pairs(flat, flat, link, ListKind::full);
  for (const Index min_points : {1, 2, 5, 60}) {
    const GroupOptions options{.link = link, .min_points = min_points};
    expect_groups(points, options, reference_labels(rows, min_points));
    expect_groups(flat, options, reference_labels(flat_rows, min_points));
  }
}

TEST(Groups, MatchFloodingInOpenSpace) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    (seed % 2 == 0 ? check_groups_in_open_space<float> : check_groups_in_open_space<double>)(seed);
  }
}

/// Skewed cells, some with open axes, and points far outside. On the lattice, rounding decides.
template <Precision Real>
void check_groups_in_a_cell(unsigned seed) {
  std::mt19937 random(seed);
  PeriodicCell cell{{{{1, 0, 0}, {0.3, 0.9, 0}, {-0.2, 1.1, 0.7}}}};
  if (seed % 3 == 0) cell = PeriodicCell::orthorhombic(1, 0.6, 0.3);
  if (seed % 4 == 1) cell.periodic.at(random() % 3) = false;
  const double link = std::array{0.05, 0.1, 0.1, 0.2, 0.4}[seed % 5];
  Cloud<Real> points = clumps<Real>(120, random);
  for (auto& point : points) {
    const auto cells_away = static_cast<double>(random() % 7 == 0 ? random() % 30 : 0);
    for (int axis = 0; axis < 3; ++axis) {
      const double place = seed % 3 == 0 ? 0.1 * std::round(10 * point[axis]) : point[axis];
      point[axis] = static_cast<Real>(place + cells_away * cell.vectors[0][axis]);
    }
  }
  const Table rows =
      table_of(all_images(points, cell, [=](Index, Index) { return link; }), points.size());
  for (const Index min_points : {1, 3, 12, 40})
    expect_groups(points, {.link = link, .min_points = min_points, .cell = cell},
                  reference_labels(rows, min_points));
}

TEST(Groups, MatchFloodingInPeriodicCells) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    (seed % 2 == 0 ? check_groups_in_a_cell<float> : check_groups_in_a_cell<double>)(seed);
  }
}

TEST(Groups, MatchTheListWhereManyThreadsMeet) {
  constexpr Index count = 40000;
  const auto uniform = uniform_cloud<float>(count, 3);
  const auto cube = PeriodicCell::orthorhombic(1, 1, 1);
  Cloud<float> sparse = uniform;
  sparse.back() = {1e6F, 1e6F, 1e6F};
  const auto check = [](const Cloud<float>& points, const GroupOptions& options) {
    const Table rows = table_of(find_neighbours(contexts().front(), points,
                                                {.cutoff = options.link, .cell = options.cell}));
    expect_groups(points, options, reference_labels(rows, options.min_points));
  };
  check(uniform, {.link = 0.0255});  // where groups start to span the cube
  check(sparse, {.link = 0.0255});
  check(uniform, {.link = 0.0255, .cell = cube});
  check(uniform, {.link = 0.055, .min_points = 36, .cell = cube});
}

TEST(Groups, CrowdsAndChainsTakeNoQuadraticTime) {
  constexpr Index count = 300000;
  const std::vector<Index> one(count, 0);
  expect_groups(Cloud<float>(count, {1, 2, 3}), {.link = 1, .min_points = 5}, one);
  expect_groups(lattice<float>(1, 1, count), {.link = 1}, one);
  for (const double link : {0.6, 2.0})
    expect_groups(uniform_cloud<float>(count, 4), {.link = link}, one);

  Cloud<float> two_places(count);
  std::vector<Index> alternate(count);
  for (Index i = 1; i < count; i += 2) {
    two_places[i] = {1.5F, 0, 0};
    alternate[i] = 1;
  }
  expect_groups(two_places, {.link = 1}, alternate);
}

TEST(Groups, TwoCloseClumpsTakeNoQuadraticTime) {
  constexpr Index count = 200000;
  Cloud<float> points = uniform_cloud<float>(count, 6, 0.01);
  std::vector<Index> alternate(count);
  for (Index i = 1; i < count; i += 2) {
    points[i][0] += 1.5F;
    alternate[i] = 1;
  }
  expect_groups(points, {.link = 1}, alternate);
}

/// Clumps that share cells, at gaps so near the link that a few pairs decide.
template <Precision Real>
void check_tangled_clumps(unsigned seed) {
  Cloud<Real> points = uniform_cloud<Real>(1800, seed, 0.01);
  const double gap = std::array{1.0098, 1.00995, 1.0101}[seed % 3];
  for (std::size_t i = 0; i < points.size(); ++i)
    if (i % 4 != 0) points[i][i % 4 - 1] += static_cast<Real>(gap);
  GroupOptions options{.link = 1, .min_points = seed % 5 == 0 ? 451U : 1U};
  if (seed % 4 >= 2) options.cell = PeriodicCell::orthorhombic(2 * gap, 2.5, 3.9);
  const Table rows =
      table_of(find_neighbours(contexts().front(), points, {.cutoff = 1, .cell = options.cell}));
  expect_groups(points, options, reference_labels(rows, options.min_points));
}

TEST(Groups, MatchTheListWhereClumpsAlmostTouch) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    (seed % 2 == 0 ? check_tangled_clumps<float> : check_tangled_clumps<double>)(seed);
  }
}

TEST(Groups, OneLateLinkJoinsTwoCrowds) {
  Cloud<double> points = uniform_cloud<double>(3000, 5, 0.01);
  for (std::size_t i = 1; i < points.size(); i += 2) points[i][0] += 1.5;
  points[100][0] = 0.3;
  points[2901][0] = 1.25;
  expect_groups(points, {.link = 1}, std::vector<Index>(points.size(), 0));
}

TEST(Groups, RefuseBadInput) {
  on_every_target([](Context& context) {
    const auto finding = [&](const Cloud<float>& points, const GroupOptions& options) {
      return [&context, points, options] { (void)find_groups(context, points, options); };
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Cloud<float> good = along_x({0, 1});
    EXPECT_THAT(finding(good, {}), is_refused("link is not set"));
    EXPECT_THAT(finding(good, {.link = -1}), is_refused("link is -1"));
    EXPECT_THAT(finding(good, {.link = 1e30}), is_refused("link is 1e+30"));
    EXPECT_THAT(finding(good, {.link = 1, .min_points = 0}), is_refused("min_points is 0"));
    EXPECT_THAT(finding(along_x({0, nan}), {.link = 1}), is_refused("points[1]"));
    for (const double link : {0.1, 100.0}) {
      const GroupOptions flat{.link = link, .cell = PeriodicCell::orthorhombic(1, 1, 0)};
      const GroupOptions cube{.link = link, .cell = PeriodicCell::orthorhombic(1, 1, 1)};
      EXPECT_THAT(finding(good, flat), is_refused("singular"));
      EXPECT_THAT(finding(along_x({0, nan}), cube), is_refused("points[1]"));
    }
  });
}

}  // namespace
}  // namespace kith::testing
