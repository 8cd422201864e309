#include <cmath>

#include "morton/reference.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using Narrow = Morton<std::uint32_t>;
using Broad = Morton<std::uint64_t>;

static_assert(Narrow::bits == 10 && Broad::bits == 21);
static_assert(Morton<std::uint32_t, 2>::bits == 15 && Morton<std::uint64_t, 2>::bits == 31);
static_assert(Narrow::encode({1, 0, 0}) == 4 && Narrow::encode({0, 1, 0}) == 2);
static_assert(Narrow::encode({0, 0, 1}) == 1 && Narrow::encode({5, 9, 1}) == 0x507);
static_assert(Narrow::encode({1023, 0, 0}) == 0x24924924);
static_assert(Narrow::encode({123, 456, 789}) == 0xB5A5C65 &&
              Broad::encode({123, 456, 789}) == 0xB5A5C65);
static_assert(!Narrow::is_cell({1024, 0, 0}) && Broad::encode({1024, 0, 0}) == 0x100000000);
static_assert(Broad::encode({2097151, 0, 0}) == 0x4924924924924924);
static_assert(Broad::encode({1234567, 765432, 2000000}) == 0x567AF145E2E92524);
static_assert(Broad::decode(0x567AF145E2E92524) == Broad::Cell{1234567, 765432, 2000000});
static_assert(!Narrow::is_code(~0U) && !Morton<std::uint64_t, 2>::is_code(~std::uint64_t{0}));

template <MortonCode Code, LatticeCoordinate T>
std::vector<std::uint32_t> cells_on_axis(T low, T high, const std::vector<T>& positions) {
  const Lattice<Code, T> lattice(cube(low, high));
  std::vector<std::uint32_t> cells;
  cells.reserve(positions.size());
  for (const T position : positions) cells.push_back(lattice.cell_of({low, position, low})[1]);
  return cells;
}

TEST(Lattice, GivesTheKnownAnswers) {
  using std::int64_t;
  using std::uint32_t;
  using std::uint64_t;
  EXPECT_EQ((Lattice<uint32_t, float>(cube(0.0F, 1.0F)).code_of({1, 1, 1})), 0x3FFFFFFF);
  EXPECT_EQ((Lattice<uint64_t, float>(cube(0.0F, 1.0F)).code_of({1, 1, 1})), 0x7FFFFFFFFFFFFFFF);
  EXPECT_THAT(
      (cells_on_axis<uint32_t, float>(-1, 3, {-5, -1, 0, 1, 2.99609375F, 3, 255, 1e30F, NAN})),
      ElementsAre(0, 0, 256, 512, 1023, 1023, 1023, 1023, 0));
  EXPECT_THAT((cells_on_axis<uint32_t, int64_t>(-500, 500, {-501, -500, -499, 0, 499, 500})),
              ElementsAre(0, 0, 1, 512, 1022, 1023));
  EXPECT_THAT((cells_on_axis<uint64_t, uint64_t>(0, UINT64_MAX, {INT64_MAX, uint64_t{1} << 63})),
              ElementsAre(1048575, 1048576));
  EXPECT_THAT((cells_on_axis<uint64_t, int64_t>(INT64_MIN, INT64_MAX, {-1, 0})),
              ElementsAre(1048575, 1048576));
  const Lattice<uint32_t, int64_t> lattice(cube<int64_t>(-500, 500));
  EXPECT_THAT(lattice.corner_of({0, 1, 256}), ElementsAre(-500, -499, -250));
  EXPECT_THAT(lattice.corner_of({513, 1024, 0}), ElementsAre(1, 500, -500));
}

/// Boxes from the narrowest that T can hold to the widest.
template <LatticeCoordinate T>
std::vector<std::pair<T, T>> awkward_ranges() {
  using Limits = std::numeric_limits<T>;
  std::vector<std::pair<T, T>> ranges{
      {Limits::lowest(), Limits::max()}, {0, Limits::max()}, {7, 10}, {13, 1000003}};
  if constexpr (Precision<T>)
    ranges.insert(ranges.end(), {{0, Limits::denorm_min()},
                                 {-Limits::min(), 9 * Limits::min()},
                                 {Limits::denorm_min(), Limits::max()},
                                 {1, std::nextafter(T{1}, T{2})},
                                 {T(-0.3), T(0.1)}});
  else
    ranges.emplace_back(Limits::max() - 1, Limits::max());
  return ranges;
}

/// Integers must be exact, and reals within one cell.
template <LatticeCoordinate T>
void check_cell(std::uint32_t cell, T position, T low, T high, std::uint32_t side) {
  if constexpr (Precision<T>) {
    const long double exact = (0.0L + position - low) / (0.0L + high - low) * side;
    EXPECT_LE(std::abs(std::min<long double>(std::floor(exact), side - 1) - cell), 1) << position;
  } else {
    __extension__ using Wide = __int128;
    const Wide exact = (Wide{position} - low) * side / (Wide{high} - low);
    EXPECT_EQ(cell, std::min(static_cast<std::uint32_t>(exact), side - 1)) << position;
  }
}

template <LatticeCoordinate T>
void check_plane(T plane, std::uint32_t number, T low, T high, std::uint32_t side) {
  if constexpr (Precision<T>) {
    using Limits = std::numeric_limits<T>;
    const long double exact = low + (0.0L + high - low) * number / side;
    EXPECT_LE(std::abs(plane - exact),
              4.0L * Limits::epsilon() * std::max(-low, high) + Limits::denorm_min());
  } else {
    __extension__ using Wide = __int128;
    EXPECT_EQ(plane, static_cast<T>(low + ((Wide{high} - low) * number + side - 1) / side));
  }
}

template <MortonCode Code, LatticeCoordinate T, int dimensions>
void check_maps(T low, T high) {
  SCOPED_TRACE(describe(low, " to ", high, " in ", dimensions, " dimensions"));
  const Lattice<Code, T, dimensions> lattice(cube(low, high));
  constexpr std::uint32_t side = Morton<Code, dimensions>::side;
  EXPECT_EQ(lattice.box().low[1], low);
  EXPECT_EQ(lattice.box().high[1], high);
  EXPECT_THAT(
      lattice.cell_of({std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max(), low})[1],
      side - 1);
  std::vector<T> positions{low, high};
  std::mt19937 random(1);
  for (int sample = 0; sample < 300; ++sample) {
    const auto number = static_cast<std::uint32_t>(random() % side);
    const T plane = lattice.corner_of({number})[0];
    check_plane(plane, number, low, high, side);
    positions.push_back(plane);
    if constexpr (Precision<T>)
      positions.push_back(std::nextafter(plane, low));
    else
      positions.push_back(plane > low ? plane - 1 : low);
  }
  std::ranges::sort(positions);
  std::uint32_t previous = 0;
  for (const T position : positions) {
    const std::uint32_t cell = lattice.cell_of({position, low, low})[0];
    check_cell(cell, position, low, high, side);
    EXPECT_GE(cell, std::exchange(previous, cell));
  }
}

template <class P>
class Lattices : public ::testing::Test {};
TYPED_TEST_SUITE(Lattices, Pairings, );

TYPED_TEST(Lattices, MatchWiderArithmeticNextToPlanes) {
  using T = typename TypeParam::Coordinate;
  for (const auto& [low, high] : awkward_ranges<T>()) {
    check_maps<typename TypeParam::Code, T, 2>(low, high);
    check_maps<typename TypeParam::Code, T, 3>(low, high);
  }
}

TYPED_TEST(Lattices, FitAroundAnyBounds) {
  using T = typename TypeParam::Coordinate;
  using Limits = std::numeric_limits<T>;
  std::vector boxes{cube<T>(0, 0), cube<T>(1, 1), cube(Limits::max(), Limits::max()),
                    cube(Limits::lowest(), Limits::lowest())};
  for (const auto& [low, high] : awkward_ranges<T>())
    boxes.push_back({{low, low, high}, {high, low, high}});
  for (const Box<T>& bounds : boxes) {
    const Box<T> box = Lattice<typename TypeParam::Code, T>(cube_around(bounds)).box();
    EXPECT_EQ(merge(box, bounds), box);
  }
  EXPECT_EQ(cube_around(Box<T>{{2, 4, 6}, {10, 5, 6}}), (Box<T>{{2, 4, 6}, {10, 12, 14}}));
}

TEST(Lattice, RefusesABoxThatIsFlatOrNotFinite) {
  using Reals = Lattice<std::uint32_t, float>;
  for (const float high : {0.0F, -1.0F, INFINITY, NAN})
    EXPECT_THAT([&] { Reals({{0, 0, 0}, {1, 1, high}}); },
                ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr("axis 2")));
  EXPECT_THROW(Reals(cube(-INFINITY, 0.0F)), std::invalid_argument);
  EXPECT_EQ((Lattice<std::uint32_t, float, 2>({{0, 0, 0}, {1, 1, 0}}).code_of({1, 0, 0})),
            0x2AAAAAAA);
}

}  // namespace
}  // namespace kith::testing
