#include <numeric>

#include "ranks.hpp"

namespace kith::testing {
namespace {

void expect_even(double load, double tolerance = 0.05) {
  const std::vector<double> loads = world().all_gather(load);
  const double mean = std::accumulate(loads.begin(), loads.end(), 0.0) / world().size();
  EXPECT_NEAR(load, mean, tolerance * mean);
}

Cloud clumped(Cloud cloud) {
  for (Vec3<float>& point : cloud)
    for (float& x : point) x = std::pow(x, 12.0F);
  return cloud;
}

TEST(Partition, BalancesAnyCloudAndMovesItsArrays) {
  for (const Cloud& cloud : {random_cloud(3000, 1), clumped(random_cloud(3000, 2)),
                             random_cloud(3000, 3, 2), Cloud(3000, {1, 2, 3})}) {
    for (const Spread spread : {Spread::scattered, Spread::on_last_rank}) {
      const std::vector<Index> own = share_of(cloud, spread);
      on_host_and_device([&](Context& context) {
        Partition partition(world());
        const auto points = upload(context, part_of(cloud, own));
        const Migration migration = partition.balance(context, points);
        expect_even(migration.size_after());
        const Buffer<Index> numbers = migration.apply(context, own);
        const auto moved = migration.apply(context, points);
        EXPECT_EQ(download(moved), part_of(cloud, download(numbers)));
        EXPECT_EQ(download(migration.undo(context, numbers)), own);
        EXPECT_EQ(partition.balance(context, moved).leaving(), 0U);
      });
    }
  }
}

TEST(Partition, BalancesWeights) {
  const Cloud cloud = random_cloud(3000, 4);
  const Cloud points = part_of(cloud, share_of(cloud, Spread::scattered));
  std::vector<double> weights;
  for (const Vec3<float>& point : points) weights.push_back(point[2] < 0.3F ? 1e200 * point[0] : 0);
  on_host_and_device([&](Context& context) {
    const Migration migration = Partition(world()).balance(context, points, weights);
    expect_even(sum(context, migration.apply(context, weights)));
    const std::vector<float> none(points.size());
    expect_even(Partition(world(), {.tolerance = 0}).balance(context, points, none).size_after(),
                0);
  });
}

TEST(Partition, MovesOnlyWhatCrossedUntilLoadsDrift) {
  const Cloud cloud = random_cloud(6000, 5);
  on_host_and_device([&](Context& context) {
    Partition partition(world());
    Cloud points = part_of(cloud, share_of(cloud, Spread::scattered));
    points = download(partition.balance(context, points).apply(context, points));
    const Index after_next = world().size() > 1 ? 1 : 0;
    points[0] =
        world().all_gather(points[points.size() / 2])[(world().rank() + 1) % world().size()];
    EXPECT_EQ(partition.assign(context, points).leaving(), after_next);
    EXPECT_EQ(partition.balance(context, points).leaving(), after_next);
    expect_even(partition.balance(context, clumped(points)).size_after());
  });
}

TEST(Migration, FollowsTheCallersOwnDecomposition) {
  on_host_and_device([&](Context& context) {
    const auto ranks = static_cast<Index>(world().size());
    const std::vector<GlobalId> ids = download(consecutive_ids(context, world(), 100));
    std::vector<Index> destinations;
    destinations.reserve(ids.size());
    for (const GlobalId id : ids) destinations.push_back(static_cast<Index>(id % ranks));
    std::vector<GlobalId> expected;
    for (GlobalId id = world().rank(); id < GlobalId{100} * ranks; id += ranks)
      expected.push_back(id);
    EXPECT_EQ(download(Migration(context, world(), destinations).apply(context, ids)), expected);
  });
}

// Run this on two ranks with --gtest_also_run_disabled_tests. It needs 9 GB.
TEST(Migration, DISABLED_CarriesAMessageOverTwoGiB) {
  const Communicator ranks;
  constexpr std::size_t width = (std::size_t{1} << 28) + 1000;
  const std::vector<Index> destinations(ranks.rank() == 0 ? 1 : 0, ranks.size() - 1);
  std::vector<std::uint64_t> words(destinations.size() * width);
  std::iota(words.begin(), words.end(), 0);
  const auto moved = Migration(host(), ranks, destinations).apply(host(), words, width);
  EXPECT_EQ(moved.size(), ranks.rank() == ranks.size() - 1 ? width : 0);
  EXPECT_FALSE(find_first(host(), moved.size(),
                          [word = moved.data()](std::size_t k) { return word[k] != k; }));
}

}  // namespace
}  // namespace kith::testing
