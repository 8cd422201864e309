// What a search asks of the pool, and how it refuses.
#include <gmock/gmock.h>

#include "kith/neighbours.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;

ContextOptions like(const Context& context, std::optional<std::size_t> memory_limit = {}) {
  return {context.device(), context.threads(), context.simd(), memory_limit};
}

TEST(Resources, ASteadyTimeStepAllocatesNothing) {
  on_every_target([](const Context& target) {
    Context context(like(target));
    NeighbourList list;
    const auto allocations_after_step = [&](unsigned seed) {
      const auto points = uniform_cloud<float>(60000, seed);
      list = to_host(context, find_neighbours(context, points, {.cutoff = 0.03}));
      return context.pool()->usage().allocations + context.host_pool()->usage().allocations;
    };
    allocations_after_step(1);
    allocations_after_step(2);
    const std::size_t settled = allocations_after_step(3);
    allocations_after_step(4);
    EXPECT_EQ(allocations_after_step(5), settled);
  });
}

TEST(Resources, AStrayPointFitsInMemoryThatFollowsThePoints) {
  auto points = lattice<float>(40, 40, 40);
  points.push_back({1e30F, -1e30F, 1e30F});
  on_every_target([&](const Context& target) {
    Context context(like(target, 200 * points.size()));
    EXPECT_EQ(find_neighbours(context, points, {.cutoff = 1.25}).pairs(), 3 * 40 * 40 * 39);
  });
}

TEST(Resources, AnImpossibleListIsRefusedBeforeItIsAllCounted) {
  const auto points = uniform_cloud<float>(40000, 1);
  constexpr std::size_t limit = 20000000;
  constexpr std::size_t whole = std::size_t{40000} * 39999 * sizeof(Index);
  on_every_target([&](const Context& target) {
    Context context(like(target, limit));
    try {
      (void)find_neighbours(context, points, {.cutoff = 2});
      ADD_FAILURE() << "the list cannot fit";
    } catch (const OutOfMemory& refusal) {
      EXPECT_THAT(refusal.what(), HasSubstr("needs at least"));
      EXPECT_GT(refusal.bytes_wanted(), limit / 2);
      EXPECT_LT(refusal.bytes_wanted(), whole);
    }
    EXPECT_EQ(find_neighbours(context, lattice<float>(4, 4, 4), {.cutoff = 1}).pairs(), 144);
  });
}

TEST(Resources, AListThatOnlyJustFitsIsBuilt) {
  const auto points = uniform_cloud<float>(60000, 1);
  const SearchOptions options{.cutoff = 0.06};
  const NeighbourList roomy = find_neighbours(contexts().back(), points, options);
  const Table expected = table_of(roomy);
  on_every_target([&](const Context& target) {
    Context context(like(target, roomy.entries() * sizeof(Index) + 80 * points.size()));
    EXPECT_TRUE(table_of(find_neighbours(context, points, options)) == expected);
  });
}

}  // namespace
}  // namespace kith::testing
