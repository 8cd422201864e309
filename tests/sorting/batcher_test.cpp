#include <gmock/gmock.h>

#include "kith/sorting/batcher_sort.hpp"
#include "sorting/emulated_phases.hpp"
#include "sorting/reference.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

/// The network, straight from its definition.
template <Portable Key, std::predicate<Key, Key> Less = Ascending>
std::vector<Index> network_order(const std::vector<Key>& keys, Less less = {}) {
  const std::size_t n = keys.size();
  std::vector<Index> order = positions(n);
  for (std::size_t p = 1; p < n; p *= 2)
    for (std::size_t k = p; k > 0; k /= 2)
      for (std::size_t x = k % p; x + k < n; ++x)
        if ((x - k % p) / k % 2 == 0 && x / (2 * p) == (x + k) / (2 * p) &&
            less(keys[order[x + k]], keys[order[x]]))
          std::swap(order[x], order[x + k]);
  return order;
}

/// Comparators as low:high, with a slash after each stage.
std::string listing(Index length) {
  std::string text;
  detail::for_each_batcher_stage(length, [&](detail::BatcherStage stage) {
    for (Index number = 0; number < length / 2; ++number)
      stage.apply(number, length,
                  [&](Index low, Index high) { text += describe(low, ":", high, " "); });
    text += "/ ";
  });
  return text;
}

TEST(BatcherNetwork, HasTheKnownComparators) {
  EXPECT_EQ(listing(3), "0:1 / 0:2 / 1:2 / ");
  EXPECT_EQ(listing(5), "0:1 2:3 / 0:2 1:3 / 1:2 / 0:4 / 2:4 / 1:2 3:4 / ");
  EXPECT_EQ(listing(6), "0:1 2:3 4:5 / 0:2 1:3 / 1:2 / 0:4 1:5 / 2:4 3:5 / 1:2 3:4 / ");
  EXPECT_EQ(listing(8),
            "0:1 2:3 4:5 6:7 / 0:2 1:3 4:6 5:7 / 1:2 5:6 / 0:4 1:5 2:6 3:7 / 2:4 3:5 / "
            "1:2 3:4 5:6 / ");
  const std::vector<std::array<Index, 3>> sizes{
      {0, 0, 0},     {1, 0, 0},       {2, 1, 1},         {4, 5, 3},        {7, 16, 6},
      {9, 28, 10},   {10, 32, 10},    {12, 42, 10},      {16, 63, 10},     {17, 85, 15},
      {32, 191, 15}, {100, 1104, 28}, {1000, 23521, 55}, {1024, 24063, 55}};
  for (const auto& [length, comparators, stages] : sizes) {
    EXPECT_EQ(std::ranges::count(listing(length), ':'), comparators) << length;
    EXPECT_EQ(std::ranges::count(listing(length), '/'), stages) << length;
  }
}

TEST(BatcherNetwork, ReachesTheEndOfTheLongestArray) {
  constexpr Index longest = ~Index{0};
  Index stages = 0;
  detail::for_each_batcher_stage(longest, [&](detail::BatcherStage) { ++stages; });
  EXPECT_EQ(stages, 32 * 33 / 2);
  std::vector<std::size_t> ends;
  const auto record = [&](std::size_t low, std::size_t high) {
    ends.push_back(low);
    ends.push_back(high);
  };
  constexpr Index half = Index{1} << 31;
  for (const Index gap : {half, half / 2, Index{1}})
    detail::BatcherStage{half, gap}.apply(std::size_t{half - 2}, std::size_t{longest}, record);
  EXPECT_THAT(ends, ElementsAre(half - 2, longest - 1, longest - 2, longest - 1));
}

TEST(BatcherSort, LeavesTiesInTheKnownOrder) {
  std::vector<Index> keys{2, 2, 1, 1, 3, 0, 2};
  std::vector<Index> values = positions(keys.size());
  serial_batcher_sort_by_key(keys, values);
  EXPECT_THAT(keys, ElementsAre(0, 1, 1, 2, 2, 2, 3));
  EXPECT_THAT(values, ElementsAre(5, 3, 2, 1, 0, 6, 4));
}

template <Portable Value, Portable Key, std::predicate<Key, Key> Less = Ascending>
void expect_the_network(const std::vector<Key>& keys, Less less = {}) {
  const auto order = network_order(keys, less);
  const auto values = make_values<Value>(keys.size());
  const auto expect_sorted_by = [&](const auto& sort) {
    auto sorted_keys = keys;
    auto sorted_values = values;
    sort(sorted_keys, sorted_values);
    EXPECT_TRUE(same_bytes(sorted_keys, permuted(keys, order)));
    EXPECT_TRUE(same_bytes(sorted_values, permuted(values, order)));
  };
  expect_sorted_by([&](auto& k, auto& v) { serial_batcher_sort_by_key(k, v, less); });
  on_every_target([&](Context& context) {
    expect_sorted_by([&](auto& k, auto& v) { batcher_sort_by_key(context, k, v, less); });
  });
}

TEST(BatcherSort, MatchesTheNetworkBitForBit) {
  for (const std::size_t count : {0, 1, 2, 7, 2047, 2049, 4096, 4097, 20011}) {
    SCOPED_TRACE(count);
    expect_the_network<Index>(make_keys<Index>(count));
    expect_the_network<Index>(make_keys<std::uint64_t>(count, Spread::clustered));
    expect_the_network<Index>(make_keys<float>(count, Spread::extremes));
    expect_the_network<Index>(make_keys<double>(count));
    expect_the_network<float>(make_keys<float>(count));
    expect_the_network<double>(make_keys<double>(count, Spread::extremes));
  }
}

TEST(BatcherSort, PutsNansLast) {
  const auto keys = make_keys<float>(9001, Spread::extremes);
  on_every_target([&](Context& context) {
    auto sorted = upload(context, keys);
    batcher_sort_keys(context, sorted);
    EXPECT_TRUE(same_bytes(download(sorted), permuted(keys, network_order(keys))));
    EXPECT_TRUE(std::ranges::is_sorted(download(sorted),
                                       [](float a, float b) { return comes_before(a, b, {}); }));
  });
}

TEST(BatcherSort, TakesAnyComparatorAndAnySize) {
  using Triple = std::array<std::uint8_t, 3>;
  expect_the_network<Triple>(make_values<Triple>(9000),
                             [part = 1](Triple a, Triple b) { return a[part] > b[part]; });
  expect_the_network<Index>(make_keys<float>(5000, Spread::extremes), std::less{});
  expect_the_network<std::array<Index, 1000>>(make_keys<Index>(70));
}

template <Index window>
void expect_windows_to_change_nothing() {
  for (Index count = 0; count < 150; ++count) {
    auto keys = make_keys<Index>(count, Spread::extremes);
    const auto expected = network_order(keys);
    auto order = positions(count);
    const detail::BatcherPhases<Index, Index, Ascending, window> phases{
        {keys.data(), order.data(), {}}, count};
    phases.visit([](const auto& phase) {
      for (Index tile = phase.tiles; tile-- > 0;) phase.body(SoloTeam{}, tile);
    });
    EXPECT_EQ(order, expected) << count << " keys in windows of " << window;
  }
}

TEST(BatcherSort, FusesStagesAtEveryLength) {
  expect_windows_to_change_nothing<1>();
  expect_windows_to_change_nothing<2>();
  expect_windows_to_change_nothing<16>();
}

TEST(BatcherSort, RunsOnEmulatedTeamsOneAtATime) {
  auto keys = make_keys<Index>(700, Spread::clustered);
  const auto expected = network_order(keys);
  auto order = positions(keys.size());
  emulate_phases<32, 64>(
      detail::BatcherPhases<Index, Index, Ascending, 256>{{keys.data(), order.data(), {}}, 700});
  EXPECT_EQ(order, expected);
}

TEST(BatcherSort, SortsOnlyTheFirstNAndRefusesBadLengths) {
  on_every_target([](Context& context) {
    std::vector<Index> keys{3, 2, 1, 0};
    std::vector<Index> values{0, 1, 2};
    EXPECT_THROW(batcher_sort_by_key(context, keys, values), std::invalid_argument);
    EXPECT_THROW(batcher_sort_by_key(context, keys, values, 4), std::invalid_argument);
    EXPECT_THROW(batcher_sort_keys(context, values, 4), std::invalid_argument);
    EXPECT_THROW(serial_batcher_sort_by_key(keys, values), std::invalid_argument);
    EXPECT_THROW(serial_batcher_sort_by_key(keys, values, 4), std::invalid_argument);
    EXPECT_THROW(serial_batcher_sort_by_key(View(keys.data(), 3, Device::number(0)), values),
                 std::invalid_argument);
    batcher_sort_by_key(context, keys, values, 2);
    EXPECT_THAT(keys, ElementsAre(2, 3, 1, 0));
    EXPECT_THAT(values, ElementsAre(1, 0, 2));
  });
}

}  // namespace
}  // namespace kith::testing
