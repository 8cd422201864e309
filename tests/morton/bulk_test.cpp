#include <cmath>

#include "morton/reference.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

template <MortonCode Code, int dimensions>
void check_round_trip() {
  const auto cells = whole_points<std::uint32_t, dimensions>(5000, Morton<Code, dimensions>::side);
  std::vector<Code> expected(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    expected[i] = static_cast<Code>(interleave(cells[i]));
  on_every_target([&](Context& context) {
    Buffer<Code> codes(context, cells.size());
    encode_cells(context, cells, codes);
    EXPECT_TRUE(download(codes) == expected);
    std::vector<LatticeCell<dimensions>> decoded(cells.size());
    decode_cells(context, codes, decoded);
    EXPECT_TRUE(decoded == cells);
  });
}

TEST(Codes, InterleaveBitsAndComeBack) {
  check_round_trip<std::uint32_t, 2>();
  check_round_trip<std::uint32_t, 3>();
  check_round_trip<std::uint64_t, 2>();
  check_round_trip<std::uint64_t, 3>();
}

/// The box is [0, 4096], where every type is exact, and some points lie beyond it.
template <MortonCode Code, LatticeCoordinate T, int dimensions>
void check_encoding() {
  constexpr std::uint64_t side = Morton<Code, dimensions>::side;
  const auto points = whole_points<T, dimensions>(3000, 4300);
  std::vector<Code> expected;
  for (const auto& point : points) {
    LatticeCell<dimensions> cell;
    for (int axis = 0; axis < dimensions; ++axis)
      cell[axis] = static_cast<std::uint32_t>(
          std::min(static_cast<std::uint64_t>(point[axis]) * side / 4096, side - 1));
    expected.push_back(static_cast<Code>(interleave(cell)));
  }
  const Lattice<Code, T, dimensions> exact(cube<T>(0, 4096));
  const Lattice<Code, T, dimensions> awkward(cube<T>(13, 4001));
  on_every_target([&](Context& context) {
    std::vector<Code> codes(points.size());
    encode_points(context, exact, points, codes);
    EXPECT_TRUE(codes == expected);
    encode_points(context, awkward, points, codes);
    for (Index i = 0; i < points.size(); ++i)
      ASSERT_EQ(codes[i], awkward.code_of(view_points(points)[i]));
  });
}

template <class P>
class Bulk : public ::testing::Test {};
TYPED_TEST_SUITE(Bulk, Pairings, );

TYPED_TEST(Bulk, EncodesPointsInInputOrder) {
  check_encoding<typename TypeParam::Code, typename TypeParam::Coordinate, 2>();
  check_encoding<typename TypeParam::Code, typename TypeParam::Coordinate, 3>();
}

template <MortonCode Code, LatticeCoordinate T, int dimensions>
void check_lattice_maps() {
  const Lattice<Code, T, dimensions> lattice(cube<T>(13, 4001));
  const auto points = whole_points<T, dimensions>(3000, 4300);
  on_every_target([&](Context& context) {
    std::vector<LatticeCell<dimensions>> cells(points.size());
    auto corners = points;
    cells_of(context, lattice, points, cells);
    corners_of(context, lattice, cells, corners);
    for (Index i = 0; i < points.size(); ++i) {
      ASSERT_EQ(cells[i], lattice.cell_of(view_points(points)[i]));
      ASSERT_EQ(view_points(corners)[i], lattice.corner_of(cells[i]));
    }
  });
}

TEST(LatticeMaps, GiveInBulkWhatTheyGiveOneAtATime) {
  check_lattice_maps<std::uint32_t, float, 3>();
  check_lattice_maps<std::uint64_t, double, 2>();
  check_lattice_maps<std::uint64_t, std::int64_t, 3>();
}

TEST(BulkForms, NameTheFirstBadItem) {
  on_every_target([](Context& context) {
    const Lattice<std::uint32_t, float> lattice(cube(0.0F, 1.0F));
    std::vector<Vec3<float>> points(3);
    std::vector<std::uint32_t> codes{0, 1U << 30, ~0U};
    std::vector<LatticeCell<3>> cells{{0, 0, 0}, {0, 0, 1024}, {0, 1025, 0}};
    EXPECT_THAT([&] { encode_cells(context, cells, std::vector(codes)); }, is_refused("cells[1]"));
    EXPECT_THAT([&] { corners_of(context, lattice, cells, points); }, is_refused("cells[2]"));
    EXPECT_THAT([&] { decode_cells(context, codes, cells); }, is_refused("codes[1]"));
    for (const float bad : {NAN, -INFINITY})
      for (int axis = 0; axis < 3; ++axis) {
        points.assign(3, {});
        points[1][axis] = points[2][0] = bad;
        EXPECT_THAT([&] { encode_points(context, lattice, points, codes); },
                    is_refused("points[1]"));
      }
    const Lattice<std::uint32_t, float, 2> flat(cube(0.0F, 1.0F));
    EXPECT_THAT([&] { encode_points(context, flat, points, codes); }, is_refused("3 dimensions"));
    codes.pop_back();
    EXPECT_THAT([&] { encode_points(context, lattice, points, codes); },
                is_refused("'codes' has 2"));
    EXPECT_THAT([&] { decode_cells(context, codes, cells); }, is_refused("'codes' has 2"));
  });
}

}  // namespace
}  // namespace kith::testing
