// What the operator searches refuse, and the grids that they choose for awkward input.
#include "gridsearch/operator_support.hpp"

namespace kith::testing {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

void expect_refusal(const std::function<void()>& call, const std::string& text) {
  EXPECT_THAT(call, ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(text)));
}

struct FilterWithoutFlag : DoNothing {
  bool filter(Index, Index) const { return true; }
};

struct PositionInDouble : DoNothing {
  Vec3<double> near_position(Index) const { return {}; }
};

static_assert(PairsOnlyOperator<DoNothing, Index, float>);
static_assert(!SearchOperator<int, Index, float>);
static_assert(!SearchOperator<FilterWithoutFlag, Index, float>);
static_assert(!SearchOperator<PositionInDouble, Index, float>);
static_assert(SearchOperator<PositionInDouble, Index, double>);
static_assert(!PairsOnlyOperator<PositionInDouble, Index, double>);

TEST(OperatorInput, BadGrids) {
  for (const double size : {0.0, -1.0, nan, infinity})
    expect_refusal([=] { CellGrid({0, 0, 0}, size, {1, 1, 1}); }, "'cell_size'");
  for (const double origin : {nan, -infinity})
    expect_refusal([=] { CellGrid({0, origin, 0}, 1, {1, 1, 1}); }, "'origin'");
  for (const std::int64_t cells : {0LL, -1LL, 1LL << 32})
    expect_refusal([=] { CellGrid({0, 0, 0}, 1, {1, cells, 1}); }, "'dimensions'");
  expect_refusal([] { CellGrid({0, 0, 0}, 1, {1 << 22, 1 << 21, 1 << 21}); }, "overflows");
}

TEST(OperatorInput, TheCellFunctionClampsBeforeItConverts) {
  EXPECT_EQ(small_grid().cell_of<double>({1e300, -1e300, infinity}), (CellIndex{3, 0, 1}));
  const CellGrid longest({0, 0, 0}, 1, {1, 1, 0xFFFFFFFF});
  EXPECT_EQ(longest.cells_near<double>({0, 0, 1e30}, 1),
            (CellBlock{{0, 0, 0xFFFFFFFE}, {1, 1, 0xFFFFFFFF}}));
  EXPECT_EQ(longest.cells_around({0, 0, 7}, 0xFFFFFFFF),
            (CellBlock{{0, 0, 0}, {1, 1, 0xFFFFFFFF}}));
}

TEST(OperatorInput, AGridAroundPointsHasFewCells) {
  const Cloud<double> far{{-1.7e308, 0, 0}, {1.7e308, 1e300, 1}, {1.7e308, 1e300, 1}};
  const auto uniform = uniform_cloud<float>(10000, 1);
  on_every_target([&](Context& context) {
    const CellGrid grid = grid_around(context, far, 0);
    EXPECT_LE(grid.cell_count(), 4096);
    EXPECT_EQ(search_insiders_half(context, CellList(context, grid, far), 0, DoNothing{}), 1);
    EXPECT_THAT(grid_around(context, uniform, 1e-6).cell_count(),
                ::testing::AllOf(::testing::Gt(10000), ::testing::Le(20000)));
  });
}

TEST(OperatorInput, BadPointsAndCutoffs) {
  on_every_target([](Context& context) {
    const CellList cells(context, small_grid(), eight_objects<double>());
    auto bad = eight_objects<double>();
    bad[5][1] = nan;
    expect_refusal([&] { CellList(context, small_grid(), bad); }, "points[5]");
    expect_refusal([&] { search_outsiders(context, cells, bad, 1, DoNothing{}); }, "homes[5]");
    expect_refusal([&] { CellList(context, CellGrid({0, 0, 0}, 1, {65536, 65536, 1}), bad); },
                   "'grid'");
    for (const double cutoff : {-1.0, nan, infinity})
      expect_refusal([&] { search_insiders_half(context, cells, cutoff, DoNothing{}); }, "cutoff");
    expect_refusal([&] { search_insiders_half(context, cells, 1, DoNothing{}, AddCountTo{}); },
                   "'counter'");
    EXPECT_EQ(search_insiders_half(context, cells, 0.75, DoNothing{}), 6);
  });
}

TEST(OperatorInput, CountHooksMustAgreeWithTheSets) {
  struct Counted : DoNothing {
    std::int64_t homes, nears;
    std::int64_t home_count() const { return homes; }
    std::int64_t near_count() const { return nears; }
    Vec3<float> home_position(Index) const { return {3, 0.5, 0.5}; }
  };
  on_every_target([](Context& context) {
    const CellList cells(context, small_grid(), eight_objects<float>());
    const auto search = [&](std::int64_t homes, std::int64_t nears) {
      return search_outsiders(context, cells, 1, Counted{{}, homes, nears});
    };
    EXPECT_EQ(search(0, 8), 0);
    EXPECT_EQ(search(1000, 8), 1000);
    expect_refusal([&] { search(1, 7); }, "near_count is 7");
    expect_refusal([&] { search(-1, 8); }, "home_count is -1");
    expect_refusal([&] { search(1LL << 32, 8); }, "home_count is 4294967296");
    expect_refusal([&] { search_outsiders(context, cells, cells, 1, Counted{{}, 3, 8}); },
                   "home_count is 3");
  });
}

TEST(OperatorInput, BadSuppliedCells) {
  on_every_target([](Context& context) {
    const auto refuses = [&](const auto& spoil, const std::string& text) {
      auto slots = eight_slots();
      auto starts = eight_starts();
      auto points = eight_objects<double>();
      spoil(slots, starts, points);
      expect_refusal([&] { (void)supply_cells(context, small_grid(), slots, starts, points); },
                     text);
    };
    refuses([](auto&, auto& starts, auto&) { starts.resize(15); }, "'table' has 15");
    refuses([](auto&, auto& starts, auto&) { starts[0] = 1; }, "table[0]");
    refuses([](auto&, auto& starts, auto&) { starts[4] = 3; }, "table[4]");
    refuses([](auto&, auto& starts, auto&) { starts[15] = 9; }, "table[15]");
    refuses([](auto&, auto& starts, auto&) { starts[16] = 7; }, "table[16]");
    refuses([](auto& slots, auto&, auto&) { slots[3] = 8; }, "slot_map[3] is 8");
    refuses([](auto& slots, auto&, auto&) { std::swap(slots[2], slots[5]); }, "slot_map[2] is 5");
    refuses([](auto&, auto&, auto& points) { points[2][0] = nan; }, "slot_map[1] is 2");
  });
}

TEST(OperatorInput, CellsOnAnotherDevice) {
  Context& host = contexts().front();
  Context& device = contexts().back();
  if (device.is_host()) GTEST_SKIP() << "no device";
  const CellList cells(host, small_grid(), eight_objects<double>());
  expect_refusal([&] { search_insiders_half(device, cells, 1, DoNothing{}); }, "'cells' is on");
}

}  // namespace
}  // namespace kith::testing
