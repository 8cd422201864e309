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

TEST(Resources, AFilteredListIsJudgedByASampleOfItsRows) {
  constexpr Index count = 40000;
  const auto points = uniform_cloud<float>(count, 1);
  on_every_target([&](const Context& target) {
    Context context(like(target, 20000000));
    auto asked = upload(context, std::array<Offset, 1>{});
    const auto search = [&](double cutoff, Index rows_kept, Method method) {
      return find_neighbours(context, points, {.cutoff = cutoff, .method = method},
                             [=, calls = asked.data()](const Pair<float>& pair) {
                               if (pair.j == 0) atomic_add(calls, 1);
                               return pair.i < rows_kept && pair.j % 100 == 0;
                             });
    };
    for (const Method method : {Method::grid, Method::tree})
      EXPECT_THAT([&] { (void)search(2, count, method); },
                  ::testing::ThrowsMessage<OutOfMemory>(HasSubstr("the list has at least")));
    EXPECT_LE(download(asked).front(), 2 * 64);
    EXPECT_GT(search(0.03, count / 2, Method::tree).entries(), 0);
  });
}

TEST(Resources, ASampleDoesNotMistakeAFewLongRowsForAll) {
  Context context({.device = Device::host(), .memory_limit = 4000000});
  detail::RowSample lengths{};
  std::fill_n(lengths.begin(), 3, 1000000);
  EXPECT_NO_THROW(detail::check_room_for_sample(context, lengths, 20000));
  lengths.fill(60);  // a fifth more than fits, which may be chance
  EXPECT_NO_THROW(detail::check_room_for_sample(context, lengths, 20000));
  lengths.fill(100);
  EXPECT_THROW(detail::check_room_for_sample(context, lengths, 20000), OutOfMemory);
}

TEST(Resources, TooManyNearestAreRefusedBeforeTheyAreAllCounted) {
  on_every_target([&](const Context& target) {
    Context context(like(target, 40000000));
    // The first would take minutes to count; the second is too short to be sampled.
    for (const Index count : {300000, 10000})
      for (const std::optional<double> within : {std::optional(2.0), std::optional<double>()}) {
        try {
          (void)nearest(context, uniform_cloud<float>(count, 1), {.k = count, .within = within});
          ADD_FAILURE() << "the list cannot fit";
        } catch (const OutOfMemory& refusal) {
          EXPECT_THAT(refusal.what(), HasSubstr("the list has at least"));
          const std::size_t whole = std::size_t{count} * (count - 1) * sizeof(Index);
          const bool counts_all_at_once = count == 10000 && !context.is_host();
          if (!counts_all_at_once) {
            EXPECT_EQ(refusal.bytes_wanted() < whole, within.has_value());
          }
        }
      }
    EXPECT_THAT(
        [&] {
          (void)nearest(context, lattice<float>(100, 100, 1),
                        {.k = 9000, .contents = {.distances = true}});
        },
        ::testing::ThrowsMessage<OutOfMemory>(
            HasSubstr("90000000 entries and needs at least 720000000")));
  });
}

/// The host's threads hold a few whole rows each while a callback goes through them.
TEST(Resources, RowsTooLongToHoldAreRefusedFromAnyThread) {
  Context context({.device = Device::host(), .threads = 3, .memory_limit = 40000000});
  const Cloud<float> points(400000, {1, 2, 3});
  const Grid<float> grid(context, {view_points(points)}, {.cutoff = 1});
  std::vector<Buffer<char>> ballast;
  while (context.pool()->room(true) > 2000000) ballast.emplace_back(context, 1 << 20);
  EXPECT_THROW(for_each_pair(context, grid, [](const Pair<float>&) {}), OutOfMemory);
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
