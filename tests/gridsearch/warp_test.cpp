// The device kernels on emulated warps of 32 and 64 lanes, against the host's list.
#include "kith/buffer/execution/groups.hpp"
#include "support/lists.hpp"

#include "kith/pairs/detail/tuning.hpp"
#include "support/all_pairs.hpp"
#include "support/emulated_gpu.hpp"

namespace kith::testing {
namespace {

using namespace kith::detail;

constexpr Index threads = 64;
constexpr double cutoff = 0.3;
constexpr Index unwritten = 999999;

/// A cloud with one row too long for the smallest stage, and a stray point that makes cells share
/// buckets.
Cloud<float> cloud() {
  auto points = uniform_cloud<float>(66, 5);
  points.resize(100, {0.5F, 0.5F, 0.5F});
  points.push_back({0, 1e9F, 1e9F});
  return points;
}

template <Index warp>
class Emulation {
 public:
  template <PassShape shape>
  void check_count() {
    std::vector<Index> lengths(rows_, unwritten);
    run<shape>(CountSink{.lengths = lengths.data()}, all_homes(shape.batch));
    for (Index i = 0; i < rows_; ++i) EXPECT_EQ(lengths[i], offsets_[i + 1] - offsets_[i]);
  }

  template <PassShape shape>
  void check_fill() {
    std::vector<Index> entries(expected_.entries(), unwritten);
    run<shape>(ListSink{.offsets = offsets_.data(), .entries = entries.data()},
               all_homes(shape.batch));
    EXPECT_EQ(entries, download(expected_.indices()));
  }

  /// Returns the number of rows that the stage left out.
  template <StageShape tuned>
  Index check_stage(Index capacity) {
    constexpr StageShape shape{tuned.width, tuned.depth, tuned.row_capacity, threads};
    using Pass = StagePass<GridWalk, shape>;
    std::vector<StagedRow> rows(rows_);
    std::vector<Index> staged(capacity);
    std::vector<Index> left_out(rows_);
    StageCounters counters;
    emulate_teams<warp, threads>(
        all_homes(Pass::rows_per_team).groups,
        Pass{walk_,
             {all_homes(1), rows.data(), staged.data(), capacity, left_out.data(), &counters}});
    std::vector<Index> entries(expected_.entries(), unwritten);
    emulate_teams<warp, threads>(
        all_homes(PackRows::rows_per_team).groups,
        PackRows{rows_, rows.data(), staged.data(), offsets_.data(), entries.data()});
    const WalkPass<GridWalk, 1, ListSink> rest{
        walk_,
        {.offsets = offsets_.data(), .entries = entries.data()},
        {counters.rows_left_out, 1, left_out.data()}};
    for (Index row = 0; row < counters.rows_left_out; ++row) rest(OneLane<float>{}, row);
    EXPECT_EQ(entries, download(expected_.indices()));
    return counters.rows_left_out;
  }

 private:
  using GridWalk = StencilWalk<float, SearchMode::periodic>;

  HomeChoice all_homes(Index batch) const {
    return {static_cast<Index>(divide_rounding_up(walk_.test.homes.points.size(), batch)), batch};
  }

  template <PassShape shape, Sink S>
  void run(const S& sink, HomeChoice homes) {
    using Kernel =
        GroupKernel<float, GroupShape{shape.width, {threads}}, WalkPass<GridWalk, shape.batch, S>>;
    emulate_teams<warp, threads>(
        static_cast<Index>(divide_rounding_up(homes.groups, Kernel::per_team)),
        Kernel{homes.groups, {walk_, sink, homes}});
  }

  Context context_{{.device = Device::host(), .simd = Simd::none}};
  Cloud<float> points_ = cloud();
  Index rows_ = static_cast<Index>(points_.size());
  SearchOptions options_{.cutoff = cutoff,
                         .cell = PeriodicCell{{{{1.5, 0, 0}}}, {true, false, false}}};
  Grid<float> grid_{context_, points_, options_};
  NeighbourList expected_ = list_by<Grid, float>(context_, {view_points(points_)}, options_);
  std::vector<Offset> offsets_ = download(expected_.offsets());
  GridWalk walk_ = grid_.walk<SearchMode::periodic>();
};

template <Index warp>
void check_every_pass() {
  Emulation<warp> gpu;
  gpu.template check_count<count_shape>();
  gpu.template check_fill<fill_shape>();
  gpu.template check_fill<few_homes_shape>();
  EXPECT_GT(gpu.template check_stage<stage_shapes.front()>(10000), 0);
  EXPECT_EQ(gpu.template check_stage<stage_shapes.back()>(10000), 0);
  EXPECT_GT(gpu.template check_stage<stage_shapes[1]>(900), 0);
}

TEST(EmulatedWarps, Of32Lanes) { check_every_pass<32>(); }
TEST(EmulatedWarps, Of64Lanes) { check_every_pass<64>(); }

}  // namespace
}  // namespace kith::testing
