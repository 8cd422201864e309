#include <cmath>
#include <numeric>

#include "morton/reference.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

TEST(SpatialOrder, GivesThePublishedCodesAndBreaksTiesByIndex) {
  const std::vector<Vec3<double>> points{
      {0, 0, 0},       {0.1, 0, 0},   {0, 0.1, 0},     {0, 0, 0.1},     {0.1, 0.1, 0},
      {0, 0.1, 0.1},   {0.1, 0, 0.1}, {0.1, 0.1, 0.1}, {0.2, 0.2, 0.2}, {0.3, 0.3, 0.3},
      {0.4, 0.4, 0.4}, {1, 1, 1},     {2, 2, 2},       {-1, -1, -1}};
  const Lattice<std::uint64_t, double> lattice(cube(0.0, 1.0));
  on_every_target([&](Context& context) {
    std::vector<std::uint64_t> codes(points.size());
    encode_points(context, lattice, points, codes);
    EXPECT_THAT(codes, ElementsAre(0, 10135573666873380, 5067786833436690, 2533893416718345,
                                   15203360500310070, 7601680250155035, 12669467083591725,
                                   17737253917028415, 141898031336227320, 1011023473270619655,
                                   1135184250689818560, INT64_MAX, INT64_MAX, 0));
    EXPECT_THAT(download(spatial_order(context, lattice, points)),
                ElementsAre(0, 13, 3, 2, 5, 1, 6, 4, 7, 8, 9, 10, 11, 12));
  });
}

/// The bounds are [0, 64] along x and shorter elsewhere, so cubic cells order the points as their
/// whole coordinates do.
template <MortonCode Code, LatticeCoordinate T, int dimensions>
void check_order() {
  auto cells = whole_points<std::uint32_t, dimensions>(20000, 64);
  auto points = whole_points<T, dimensions>(20000, 64);
  cells.push_back({64});
  points.push_back({64});
  const auto key = [&](Index i) {
    auto fine = cells[i];
    for (std::uint32_t& value : fine) value = std::min(2 * value, 127U);
    return interleave(fine);
  };
  std::vector<Index> expected(points.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::sort(expected, {}, [&](Index i) { return std::pair(key(i), i); });
  on_every_target([&](Context& context) {
    EXPECT_TRUE(download(spatial_order<Code>(context, points)) == expected);
  });
}

template <class P>
class Orders : public ::testing::Test {};
TYPED_TEST_SUITE(Orders, Pairings, );

TYPED_TEST(Orders, MatchAStableSortOfInterleavedBits) {
  check_order<typename TypeParam::Code, typename TypeParam::Coordinate, 2>();
  check_order<typename TypeParam::Code, typename TypeParam::Coordinate, 3>();
}

TEST(SpatialOrder, TakesNoPointsOrCoincidentOnesButNotNan) {
  on_every_target([](Context& context) {
    std::vector<Vec3<float>> points;
    EXPECT_TRUE(spatial_order(context, points).empty());
    points.assign(3, {1e30F, 0, -2});
    EXPECT_THAT(download(spatial_order(context, points)), ElementsAre(0, 1, 2));
    points[2][1] = NAN;
    EXPECT_THAT([&] { return spatial_order(context, points); }, is_refused("points[2]"));
  });
}

TEST(Reorder, MovesArraysOfAnyTypeWhereverTheyLive) {
  on_every_target([](Context& context) {
    std::vector<Vec3<float>> points{{9, 9, 9}, {0, 0, 0}, {0, 0, 5}};
    auto masses = upload(context, std::array{1.0, 2.0, 3.0});
    std::array labels{'a', 'b', 'c'};
    reorder(context, spatial_order(context, points), points, masses, labels);
    EXPECT_THAT(points,
                ElementsAre(Vec3<float>{0, 0, 0}, Vec3<float>{0, 0, 5}, Vec3<float>{9, 9, 9}));
    EXPECT_THAT(download(masses), ElementsAre(2, 3, 1));
    EXPECT_THAT(labels, ElementsAre('b', 'c', 'a'));
  });
}

TEST(Reorder, MovesNothingIfAnyArgumentIsBad) {
  on_every_target([](Context& context) {
    std::array<Index, 3> order{2, 0, 1};
    auto good = upload(context, std::array{1, 2, 3});
    std::array<int, 3> other{};
    EXPECT_THAT([&] { reorder(context, order, good, view_of(other).slice(0, 2)); },
                is_refused("'arrays[1]' has 2"));
    EXPECT_THAT([&] { reorder(context, order, good, good); }, is_refused("overlap"));
    EXPECT_THAT([&] { reorder(context, order, good, order); }, is_refused("overlap"));
    EXPECT_THAT([&] { reorder(context, order, good, View(other.data(), 3, Device::number(9))); },
                is_refused("on device 9"));
    order[2] = 3;
    EXPECT_THAT([&] { reorder(context, order, good); }, is_refused("order[2] is 3"));
    EXPECT_THAT(download(good), ElementsAre(1, 2, 3));
  });
}

}  // namespace
}  // namespace kith::testing
