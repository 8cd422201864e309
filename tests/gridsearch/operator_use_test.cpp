// The operator searches as simulations use them.
#include "gridsearch/operator_support.hpp"

namespace kith::testing {
namespace {

TEST(OperatorUse, CoincidentPointsArePairsAtCutoffZero) {
  on_every_target([](Context& context) {
    for (const Offset n : {0, 1, 2, 255, 256, 257, 700}) {
      const CellList cells(context, small_grid(), Cloud<float>(n, {4, 2, 2}));
      EXPECT_EQ(search_insiders_half(context, cells, 0, DoNothing{}), n * (n - 1) / 2);
      EXPECT_EQ(search_insiders_full(context, cells, 0, DoNothing{}), n * (n - 1));
      EXPECT_EQ(search_outsiders(context, cells, cells, 0, DoNothing{}), n * n);
    }
  });
}

TEST(OperatorUse, CountsAddToACounterPast32Bits) {
  constexpr Offset before = 0xFFFFFFFF;
  on_every_target([=](Context& context) {
    const CellList cells(context, small_grid(), Cloud<float>(600));
    std::vector<Offset> on_host{before};
    auto resident = upload(context, on_host);
    for (const View<Offset> counter : {view_of(on_host), resident.view()}) {
      search_insiders_half(context, cells, 1, DoNothing{}, AddCountTo{counter});
      search_insiders_half(context, cells, 1, DoNothing{}, AddCountTo{counter});
      EXPECT_EQ(download(counter)[0], before + 600 * 599);
    }
  });
}

TEST(OperatorUse, AHomeWithoutCandidatesBeginsAndEnds) {
  struct CountEnds : DoNothing {
    Index* ends;
    Index begun = 0;
    void begin(Index home) { begun = home + 1; }
    void end(Index home) const { ends[home] += begun; }
  };
  on_every_target([](Context& context) {
    CellList cells(context, small_grid(), Cloud<float>{{0, 0, 0}, {2, 0, 0}, {4, 2, 2}});
    remove_objects(context, cells, [](Index id) { return id == 1; });
    auto ends = upload(context, std::vector<Index>(3));
    EXPECT_EQ(search_insiders_full(context, cells, 0.5, CountEnds{{}, ends.data()}), 0);
    EXPECT_THAT(download(ends), ::testing::ElementsAre(1, 0, 3));
    EXPECT_THAT(download(cells.slot_map()), ::testing::ElementsAre(0, removed_id<Index>, 2));
  });
}

TEST(OperatorUse, CellIdsAndObjectIdsPass32Bits) {
  static constexpr Offset base = Offset{1} << 40;
  struct SumIds {
    PointsView<double> points;
    Offset* sum;
    Vec3<double> home_position(Offset id) const { return points[static_cast<Index>(id - base)]; }
    Vec3<double> near_position(Offset id) const { return home_position(id); }
    void operate(Offset home, Offset near) const { atomic_add(sum, home + near); }
  };
  const CellGrid grid({0, 0, 0}, 1, {2000000, 2000000, 2000000});
  const Cloud<double> cloud{{2e6, 2e6, 2e6}, {0, 0, 0}, {2e6 - 1.25, 2e6, 2e6}, {1e6, 5, 5}};
  HostBinning<Offset> binning(grid, cloud);
  for (Offset& id : binning.slot_map) id += base;
  on_every_target([&](Context& context) {
    const auto points = upload(context, cloud);
    const auto occupied = upload(context, binning.cell_of_slot);
    auto bad_queries = upload(context, std::vector<Index>{0});
    auto sum = upload(context, std::vector<Offset>{0});
    const auto cells =
        supply_cells<double>(context, grid, binning.slot_map,
                             OccupiedCells{occupied.view(), grid.cell_count(), bad_queries.data()});
    EXPECT_EQ(search_insiders_half(context, cells, 1.5, SumIds{view_points(points), sum.data()}),
              1);
    EXPECT_EQ(download(sum)[0], 2 * base + 2);
    EXPECT_EQ(download(bad_queries)[0], 0);
  });
}

TEST(OperatorUse, PointsInTwoDimensions) {
  const auto cloud = uniform_cloud<float, 2>(500, 3);
  on_every_target([&](Context& context) {
    const CellList cells(context, grid_around(context, cloud, 0.1), cloud);
    EXPECT_EQ(cells.grid().dimensions(), (CellIndex{10, 10, 1}));
    EXPECT_EQ(sorted(recorded_rows(
                  context, 500, 500,
                  [&](RecordPairs op) { return search_insiders_full(context, cells, 0.1, op); })),
              all_pairs(cloud, cloud, 0.1, ListKind::full));
  });
}

TEST(OperatorBlocks, ScanABlockWithAndWithoutTheDistanceTest) {
  on_every_target([](Context& context) {
    const CellList list(context, small_grid(), eight_objects<float>());
    Buffer<Offset> counts(context, 4);
    for_each(context, 1, [cells = list.view(), count = counts.view()](int) {
      const CellBlock block{{0, 0, 0}, {2, 2, 2}};
      const WithinCutoff<float> test{{0.75F, 0.25F, 0.5F}, 0.5625F};
      DoNothing op;
      count[0] = scan_block<SearchKind::outsider>(cells, block, 2, false, NoDistanceTest{}, op);
      count[1] = scan_block<SearchKind::full>(cells, block, 2, false, test, op);
      count[2] = scan_block<SearchKind::half>(cells, block, 2, false, NoDistanceTest{}, op);
      count[3] =
          scan_block<SearchKind::outsider>(cells, {{0, 0, 1}, {4, 2, 1}}, 2, false, test, op);
    });
    EXPECT_THAT(download(counts), ::testing::ElementsAre(5, 2, 2, 0));
  });
}

TEST(OperatorBlocks, SharesDivideASearch) {
  on_every_target([](Context& context) {
    const CellList list(context, small_grid(), eight_objects<float>());
    Buffer<Offset> counts(context, 3);
    for_each(context, counts.size(),
             [cells = list.view(), cutoff = checked_cutoff<float>(0.75),
              count = counts.view()](Offset thread) {
               DoNothing op;
               count[thread] =
                   search_share<SearchKind::full>(cells, cells.slots, {thread, 3, 7}, cutoff, op);
             });
    EXPECT_THAT(download(counts), ::testing::ElementsAre(4 + 1 + 1, 2 + 2, 1 + 0));
  });
}

}  // namespace
}  // namespace kith::testing
