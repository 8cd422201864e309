// Only the last rank has the bad input, and all must throw.
#include "ranks.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

bool is_last() { return world().rank() == world().size() - 1; }

void expect_refusal(const std::string& text, const std::function<void()>& call) {
  EXPECT_THAT(call, is_refused(text));
}

TEST(Errors, KeepTheirTypeAndNameTheirRank) {
  const auto throwing = [](const auto& error) {
    world().together([&] {
      if (is_last()) throw error;
    });
  };
  EXPECT_THROW(throwing(OutOfMemory("full", 7)), OutOfMemory);
  EXPECT_THROW(throwing(std::bad_alloc()), std::bad_alloc);
  EXPECT_THROW(throwing(DeviceError("gone")), DeviceError);
  EXPECT_THROW(throwing(std::range_error("other")), std::runtime_error);
  expect_refusal(world().size() > 1 ? describe("bad (on rank ", world().size() - 1, ")") : "bad",
                 [&] { throwing(std::invalid_argument("bad")); });
  expect_refusal("message_limit", [] { Communicator(MPI_COMM_WORLD, {.message_limit = 0}); });
}

TEST(Errors, InPointsAndArrays) {
  const Cloud points = random_cloud(50, world().rank());
  Cloud bad = points;
  std::vector<float> sizes(50, 0.1F);
  std::vector<Index> destinations(50);
  if (is_last()) {
    bad[4][1] = std::numeric_limits<float>::quiet_NaN();
    sizes[6] = -1;
    destinations[9] = destinations[8] = 99;
  }
  on_host_and_device([&](Context& context) {
    const auto ids = consecutive_ids(context, world(), 50);
    const auto few = ids.view().slice(0, is_last() ? 49 : 50);
    const Communicator& ranks = world();
    expect_refusal("points[4]", [&] { (void)Partition(ranks).balance(context, bad); });
    expect_refusal("weights[6]", [&] { (void)Partition(ranks).balance(context, points, sizes); });
    expect_refusal("destinations[8]", [&] { Migration(context, ranks, destinations); });
    expect_refusal("points[4]",
                   [&] { (void)find_neighbours(context, ranks, bad, ids, {.cutoff = 1}); });
    expect_refusal("points[4]", [&] { (void)nearest(context, ranks, bad, ids, {.k = 1}); });
    expect_refusal("points[4]", [&] { (void)find_groups(context, ranks, bad, ids, {.link = 1}); });
    expect_refusal("'ids' has 49", [&] { (void)nearest(context, ranks, points, few, {.k = 1}); });
    expect_refusal("radii.of_points[6]",
                   [&] { Halo(context, ranks, points, {.radii = Radii{RadiusRule::sum, sizes}}); });
    if (ranks.size() > 1)
      expect_refusal("the same on all ranks",
                     [&] { Halo(context, ranks, points, {.cutoff = is_last() ? 1 : 2}); });
    EXPECT_EQ(find_groups(context, ranks, points, ids, {.link = 2}).count, 1U);
  });
}

TEST(Errors, OverAStoredHalo) {
  const Cloud points = random_cloud(50, world().rank());
  on_host_and_device([&](Context& context) {
    const Halo halo(context, world(), points, {.cutoff = 0.2});
    Cloud all = download(halo.extend(context, points));
    NeighbourList list;
    const auto search = [&](const SearchOptions& options) {
      rebuild(context, list, halo, all, options);
    };
    std::vector<int> values(halo.size() + (is_last() ? 1 : 0));
    expect_refusal("'values' has", [&] { halo.refresh(context, values); });
    expect_refusal("a cutoff as long", [&] { search({.cutoff = is_last() ? 0.3 : 0.2}); });
    expect_refusal("needs global_ids", [&] { search({.cutoff = 0.2, .half = true}); });
    expect_refusal("cell is not",
                   [&] { search({.cutoff = 0.2, .cell = PeriodicCell::orthorhombic(1, 1, 1)}); });
    if (is_last()) all[2][0] += 0.01F;
    expect_refusal("points[2]", [&] { search({.cutoff = 0.2}); });
  });
}

TEST(Errors, WhenOneRankRunsOutOfMemory) {
  Context small({.device = Device::host(),
                 .threads = 1,
                 .memory_limit = std::size_t{1} << (is_last() ? 16 : 30)});
  const Cloud points = random_cloud(5000, world().rank());
  const auto ids = consecutive_ids(host(), world(), points.size());
  EXPECT_THROW((void)find_neighbours(small, world(), points, ids, {.cutoff = 0.1}), OutOfMemory);
}

}  // namespace
}  // namespace kith::testing
