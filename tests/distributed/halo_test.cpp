#include "ranks.hpp"

namespace kith::testing {
namespace {

/// Each rank has a unit cube in a row along x, so it touches two others at most.
Cloud cube_in_row() {
  Cloud cloud = random_cloud(2000, world().rank());
  for (Vec3<float>& point : cloud) point[0] += static_cast<float>(world().rank());
  return cloud;
}

TEST(Halo, IsThinAndTalksOnlyToNeighbours) {
  const Cloud points = cube_in_row();
  on_host_and_device([&](Context& context) {
    for (const bool periodic : {false, true}) {
      const PeriodicCell ring{{{{1.0 * world().size(), 0, 0}}}, {periodic, false, false}};
      world().reset_traffic();
      const Halo halo(context, world(), points, {.cutoff = 0.05, .cell = ring});
      auto all = halo.extend(context, points);
      EXPECT_LE(halo.ghosts(), 250U);  // 200 are within the cutoff of the two faces
      for (int rank = 0; rank < world().size(); ++rank) {
        const int apart = std::abs(rank - world().rank());
        const bool touches = apart == 1 || (periodic && apart > 0 && apart == world().size() - 1);
        EXPECT_EQ(world().traffic().messages_to[rank] > 0, touches) << "to rank " << rank;
      }
      world().reset_traffic();
      const auto held = context.pool()->usage();
      halo.refresh(context, all);
      EXPECT_EQ(context.pool()->usage().allocations, held.allocations);
      const Traffic sent = world().traffic();
      EXPECT_EQ(sent.collectives, 1U);
      EXPECT_GE(sent.messages * 1001, sent.bytes);
      EXPECT_EQ(world().sum(sent.bytes), world().sum(halo.ghosts() * sizeof(Vec3<float>)));
    }
  });
}

TEST(Halo, StaysThinWhenAFewPointsLieFarFromTheRest) {
  Cloud points = cube_in_row();
  // Two specks at opposite corners of the last rank's cube. A third makes them share a cell of the
  // first rank's tree.
  const auto last = static_cast<float>(world().size() - 1);
  if (world().rank() == 0)
    for (const Vec3<float>& corner : Cloud{{last + 0.1F, 0, 0}, {last + 1, 1, 1}, {32, 32, 32}})
      for (const Vec3<float>& step : random_cloud(12, 1))
        points.push_back({corner[0] - step[0] / 100, corner[1] - step[1] / 100, corner[2]});
  on_host_and_device([&](Context& context) {
    EXPECT_LE(Halo(context, world(), points, {.cutoff = 0.05}).ghosts(), 300U);
  });
}

TEST(Halo, OfSparsePointsRoundACrowdIsThin) {
  // The first rank's points are far apart, and leave a hole in which the last has a crowd.
  Cloud points = random_cloud(20000, world().rank());
  for (Vec3<float>& point : points)
    for (float& coordinate : point)
      coordinate =
          world().rank() == 0
              ? 20 * coordinate - 7.8F
              : coordinate + 30.0F * static_cast<float>(world().size() - 1 - world().rank());
  if (world().rank() == 0)
    std::erase_if(points, [](const Vec3<float>& point) {
      return std::ranges::all_of(point, [](float x) { return x > -0.1F && x < 1.1F; });
    });
  on_host_and_device([&](Context& context) {
    EXPECT_LE(Halo(context, world(), points, {.cutoff = 0.01}).ghosts(), 5000U);
  });
}

void check_both_ways(Context& context, const Communicator& ranks) {
  const Cloud cloud = random_cloud(1000, 6);
  const std::vector<Index> own = share_of(cloud, Spread::along_curve);
  const Halo halo(context, ranks, part_of(cloud, own), {.cutoff = 0.2});
  const std::vector<Index> numbers = download(halo.extend(context, own));

  // Three bytes for each point, on the host.
  std::vector<std::uint8_t> expected(3 * numbers.size());
  for (std::size_t k = 0; k < expected.size(); ++k)
    expected[k] = static_cast<std::uint8_t>(numbers[k / 3] >> (k % 3));
  std::vector<std::uint8_t> bytes = expected;
  std::fill(bytes.begin() + 3 * std::ssize(own), bytes.end(), 0);
  halo.refresh(context, bytes, 3);
  EXPECT_EQ(bytes, expected);

  // Each rank that has a point adds its own bit.
  const std::uint64_t bit = std::uint64_t{1} << ranks.rank();
  std::vector<std::uint64_t> holders(cloud.size());
  for (const Index number : numbers) holders[number] += bit;
  ranks.sum_each(holders);
  auto sums = upload(context, std::vector<std::uint64_t>(numbers.size(), bit));
  send_to_owners(context, halo, sums);
  EXPECT_EQ(download(sums.view().slice(0, own.size())), part_of(holders, own));
}

TEST(Halo, RefreshesAndReturnsAnyArray) {
  on_host_and_device([](Context& context) { check_both_ways(context, world()); });
}

#ifdef KITH_OFFLOAD_PORTABLE
// Any MPI can read the memory of the CPU as a device.
TEST(Halo, GivesDevicePointersToAnMpiThatTakesThem) {
  check_both_ways(rank_contexts().back(), Communicator(MPI_COMM_WORLD, {.gpu_aware = true}));
}
#endif

TEST(Halo, ServesWhilePointsStayWithinHalfTheSkin) {
  const Cloud before = random_cloud(1500, 7);
  const Cloud kicks = random_cloud(1500, 8, 2);
  Cloud after = before;
  for (std::size_t i = 0; i < after.size(); ++i) after[i][2] += kicks[i][2] > 0 ? 0.049F : -0.049F;
  const std::vector<Index> own = share_of(before, Spread::along_curve);
  const SearchOptions options{.cutoff = 0.1, .cell = PeriodicCell::orthorhombic(1, 1, 1)};
  const Offset entries = count_neighbours(host(), after, options).total;
  on_host_and_device([&](Context& context) {
    const Halo halo(context, world(), part_of(before, own),
                    {.cutoff = 0.1, .skin = 0.1, .cell = options.cell});
    Cloud all = download(halo.extend(context, part_of(after, own)));
    EXPECT_TRUE(halo.covers(context, all));
    NeighbourList list;
    rebuild(context, list, halo, all, options);
    EXPECT_EQ(world().sum(list.entries()), entries);
    if (world().rank() == 0) all[3][0] += 0.02F;
    EXPECT_FALSE(halo.covers(context, all));
  });
}

}  // namespace
}  // namespace kith::testing
