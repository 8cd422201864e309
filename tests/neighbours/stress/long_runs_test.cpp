// Memory stays flat, and answers right, over many time steps.
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "../groups/reference.hpp"
#include "kith/neighbours.hpp"
#include "places.hpp"

namespace kith::testing {
namespace {

/// Points that fly straight through a periodic unit cube, so that each step is a new uniform cloud.
class Gas {
 public:
  static constexpr Index size = 400;
  static constexpr double cutoff = 0.15;
  static constexpr PeriodicCell cell = PeriodicCell::orthorhombic(1, 1, 1);

  const Cloud<float>& points() const { return points_; }

  void advance() {
    for (Index i = 0; i < size; ++i)
      for (int axis = 0; axis < 3; ++axis) {
        points_[i][axis] += 0.004F * (velocities_[i][axis] - 0.5F);
        points_[i][axis] -= std::floor(points_[i][axis]);
      }
  }

  Table rows() const {
    return table_of(all_images(points_, cell, [](Index, Index) { return cutoff; }), size);
  }

 private:
  Cloud<float> points_ = uniform_cloud<float>(size, 1);
  Cloud<float> velocities_ = uniform_cloud<float>(size, 2);
};

struct Footprint {
  std::size_t pools = 0;
  std::size_t heap = 0;
  std::size_t resident = 0;
  std::size_t free_on_device = 0;

  explicit Footprint(const Context& context) {
    for (const auto& pool : {context.pool(), context.host_pool()})
      pools += pool->usage().in_use + pool->usage().cached;
    heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    std::ifstream("/proc/self/statm") >> resident >> resident;
    resident *= sysconf(_SC_PAGESIZE);
    if (is_gpu(context)) free_on_device = context.pool()->room(true);
  }
};

class LongRuns : public OnHostAndDevice {
 protected:
  static constexpr int full_length = 100000;

  /// Compares the memory after a fifth of the steps with that after all. Only a long run says
  /// anything about the resident size, which a sanitizer's quarantine also swells.
  template <std::invocable<bool> Step>
  static void expect_flat_memory(const Context& context, Gas& gas, int steps, const Step& step) {
    std::optional<Footprint> early;
    for (int done = 1; done <= steps && !HasFailure(); ++done) {
      gas.advance();
      step(/*check=*/done == steps / 5 || done == steps);
      if (done == steps / 5) early.emplace(context);
    }
    if (HasFailure()) return;
    const Footprint late(context);
    EXPECT_LE(late.pools, early->pools * 3 / 2);
    const std::size_t pool_growth = late.pools - std::min(late.pools, early->pools);
    EXPECT_LE(late.heap, early->heap + pool_growth + 16384);
    if (steps < full_length) return;
    EXPECT_LE(late.resident, early->resident + (1 << 20));
    EXPECT_GE(late.free_on_device + (4 << 20), early->free_on_device);
    for (const Footprint& each : {*early, late})
      std::cout << "pools " << each.pools << ", heap " << each.heap << ", resident "
                << each.resident << ", free on the device " << each.free_on_device << '\n';
  }

  static void verlet_steps(int steps) {
    Context context = new_context();
    Gas gas;
    VerletList<float> list;
    PairHistory<int> ages;
    const VerletOptions options{
        .search = {.cutoff = Gas::cutoff, .cell = Gas::cell}, .skin = 0.04, .history = true};
    const auto count_and_age = [](const Pair<float>&, int& age) { return ++age > 0 ? 1U : 0U; };
    expect_flat_memory(context, gas, steps, [&](bool check) {
      list.update(context, gas.points(), options);
      const auto lengths = sum_over_neighbours(context, list, ages, count_and_age);
      if (!check) return;
      std::vector<Index> expected;
      for (const auto& row : gas.rows()) expected.push_back(static_cast<Index>(row.size()));
      EXPECT_EQ(download(lengths), expected);
    });
    EXPECT_GT(list.builds(), steps / 20);
    EXPECT_LT(list.builds(), steps / 3);
  }

  static void repeated_searches(int steps) {
    Context context = new_context();
    Gas gas;
    NeighbourList by_grid;
    const SearchOptions options{.cutoff = Gas::cutoff, .cell = Gas::cell};
    expect_flat_memory(context, gas, steps, [&](bool check) {
      rebuild(context, by_grid, gas.points(), options);
      const Tree tree(context, gas.points(), {.cell = Gas::cell});
      const auto by_tree =
          to_host(context, find_neighbours(context, tree, {.cutoff = Gas::cutoff}));
      const auto closest = nearest(context, tree, {.k = 32, .within = Gas::cutoff});
      const Groups groups = find_groups(context, gas.points(),
                                        {.link = Gas::cutoff, .min_points = 8, .cell = Gas::cell});
      if (!check) return;
      const Table expected = gas.rows();
      for (const NeighbourList* list : {&std::as_const(by_grid), &by_tree, &closest})
        EXPECT_EQ(sorted(table_of(*list)), expected);
      EXPECT_EQ(download(groups.labels), reference_labels(expected, 8));
    });
  }
};
INSTANTIATE_TEST_SUITE_P(, LongRuns, ::testing::Bool(), place_name);

TEST_P(LongRuns, AVerletList) { verlet_steps(1000); }
TEST_P(LongRuns, RepeatedSearches) { repeated_searches(200); }
TEST_P(LongRuns, DISABLED_AVerletListAtFullLength) { verlet_steps(full_length); }
TEST_P(LongRuns, DISABLED_RepeatedSearchesAtFullLength) { repeated_searches(full_length); }

}  // namespace
}  // namespace kith::testing
