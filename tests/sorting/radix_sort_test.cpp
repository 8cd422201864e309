#include "kith/sorting/radix_sort.hpp"

#include <gmock/gmock.h>

#include "kith/buffer/execution/device_launch.hpp"
#include "sorting/reference.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <SortKey Key, Portable Value>
void expect_pairs_sorted(Context& context, const std::vector<Key>& keys,
                         const std::vector<Value>& values, const std::vector<Index>& order,
                         const SortOptions& options = {}) {
  auto sorted_keys = upload(context, keys);
  auto sorted_values = upload(context, values);
  sort_by_key(context, sorted_keys, sorted_values, options);
  EXPECT_TRUE(same_bytes(download(sorted_keys), permuted(keys, order)));
  EXPECT_TRUE(same_bytes(download(sorted_values), permuted(values, order)));
}

template <SortKey Key>
void expect_every_form_sorts(const std::vector<Key>& keys, const SortOptions& options = {}) {
  const std::vector<Index> order = stable_order(keys, options);
  const std::vector<Key> expected = permuted(keys, order);
  on_every_target([&](Context& context) {
    auto copy = upload(context, keys);
    const auto sorted = sorted_with_order(context, copy, options);
    EXPECT_TRUE(same_bytes(download(sorted.keys), expected));
    EXPECT_TRUE(download(sorted.order) == order);
    EXPECT_TRUE(same_bytes(download(copy), keys));
    sort_keys(context, copy, options);
    EXPECT_TRUE(same_bytes(download(copy), expected));
    expect_pairs_sorted(context, keys, positions(keys.size()), order, options);
  });
}

template <class Key>
class RadixSortOf : public ::testing::Test {};
using KeyTypes =
    ::testing::Types<std::uint32_t, std::int32_t, float, std::uint64_t, std::int64_t, double>;
TYPED_TEST_SUITE(RadixSortOf, KeyTypes, );

TYPED_TEST(RadixSortOf, MatchesAStableSortInBothDirections) {
  for (const std::size_t count : {0, 1, 2, 33, 1000, 70001})
    for (const Spread spread : every_spread) {
      SCOPED_TRACE(describe(count, " keys, spread ", static_cast<int>(spread)));
      const auto keys = make_keys<TypeParam>(count, spread);
      expect_every_form_sorts(keys);
      if (count < 70001 || spread == Spread::extremes)
        expect_every_form_sorts(keys, {.descending = true});
    }
}

TEST(RadixSort, KeepsTiesInOrder) {
  on_every_target([](Context& context) {
    const std::vector<Index> keys{2, 2, 1, 1, 3, 0, 2};
    EXPECT_THAT(download(argsort(context, keys)), ElementsAre(5, 2, 3, 0, 1, 6, 4));
  });
}

TEST(RadixSort, SortsLengthsAroundWholeTiles) {
  for (const std::size_t tile : {32, 256, 1536, 4096})
    for (const std::size_t count : {tile - 1, tile, tile + 1, 2 * tile}) {
      SCOPED_TRACE(count);
      expect_every_form_sorts(make_keys<std::uint32_t>(count));
      expect_every_form_sorts(make_keys<std::uint64_t>(count, Spread::extremes));
    }
}

/// Checks the order in one sweep, since a reference sort would take too long. Keys that rise, with
/// positions that rise among ties, can only be the stable order.
template <SortKey Key>
void expect_long_array_sorted(Context& context, std::size_t count, Spread spread,
                              const SortOptions& options) {
  const auto keys = make_keys<Key>(count, spread);
  const auto order = download(argsort(context, keys, options));
  ASSERT_LT(std::ranges::max(order), count);
  const auto expected = permuted(keys, order);
  std::size_t out_of_order = 0;
  for (std::size_t i = 1; i < count; ++i)
    if (order[i - 1] < order[i] ? comes_before(expected[i], expected[i - 1], options)
                                : !comes_before(expected[i - 1], expected[i], options))
      ++out_of_order;
  EXPECT_EQ(out_of_order, 0U);

  auto sorted = keys;
  sort_keys(context, sorted, options);
  EXPECT_TRUE(same_bytes(sorted, expected));
  std::vector<std::uint64_t> values(count);
  const auto doubled = [](std::uint64_t position) { return position << 32 | position; };
  std::ranges::transform(positions(count), values.begin(), doubled);
  sort_by_key(context, upload(context, keys), values, options);
  EXPECT_TRUE(std::ranges::equal(values, order, {}, {}, doubled));
}

TEST(RadixSort, SortsLongArrays) {
  on_every_target([](Context& context) {
    expect_long_array_sorted<std::uint32_t>(context, 1000003, Spread::any_bits, {.end_bit = 24});
    expect_long_array_sorted<double>(context, 700001, Spread::clustered, {});
    if (context.is_host() || !detail::devices_are_gpus) return;
    // Long enough for a GPU's largest tiles.
    expect_long_array_sorted<float>(context, 24000001, Spread::any_bits, {.descending = true});
    expect_long_array_sorted<std::int64_t>(context, 6000001, Spread::clustered, {});
  });
}

TEST(RadixSort, SortsKeysThatFillAFewLongBuckets) {
  auto keys = make_keys<std::uint32_t>(300000, Spread::any_bits);
  for (std::uint32_t& key : keys) key &= 0xC000FFFF;
  expect_every_form_sorts(keys);
}

TEST(RadixSort, ComparesOnlyTheGivenBits) {
  using Range = std::pair<int, int>;
  for (const auto& [begin, end] :
       {Range{0, 0}, {32, 32}, {31, 32}, {0, 8}, {3, 12}, {0, 22}, {8, 32}, {1, 29}}) {
    SCOPED_TRACE(describe("bits ", begin, " to ", end));
    const SortOptions options{.descending = end % 3 == 0, .begin_bit = begin, .end_bit = end};
    expect_every_form_sorts(make_keys<std::uint32_t>(40000), options);
    expect_every_form_sorts(make_keys<std::int32_t>(300), options);
    expect_every_form_sorts(make_keys<std::int64_t>(9000),
                            {.begin_bit = 2 * begin, .end_bit = 2 * end});
  }
}

template <Portable Value>
void expect_values_follow_their_keys() {
  for (const Spread spread : {Spread::any_bits, Spread::equal}) {
    const auto narrow = make_keys<float>(40000, spread);
    const auto wide = make_keys<double>(9000, spread);
    const auto narrow_order = stable_order(narrow);
    const auto wide_order = stable_order(wide);
    on_every_target([&](Context& context) {
      expect_pairs_sorted(context, narrow, make_values<Value>(narrow.size()), narrow_order);
      expect_pairs_sorted(context, wide, make_values<Value>(wide.size()), wide_order);
    });
  }
}

TEST(RadixSort, MovesValuesOfAnySize) {
  expect_values_follow_their_keys<float>();
  expect_values_follow_their_keys<double>();
  expect_values_follow_their_keys<std::array<char, 3>>();
  expect_values_follow_their_keys<std::array<float, 3>>();
  expect_values_follow_their_keys<std::array<double, 5>>();
}

TEST(RadixSort, MovesWordSizedValuesThatAreNotAligned) {
  using Value = std::array<char, 4>;
  const std::vector<Index> keys{2, 0, 1};
  on_every_target([&](Context& context) {
    auto bytes = upload(context, std::string("-ccccaaaabbbb"));
    const View values(reinterpret_cast<Value*>(bytes.data() + 1), 3, bytes.location());
    sort_by_key(context, upload(context, keys), values);
    const auto sorted = download(bytes);
    EXPECT_EQ(std::string(sorted.begin(), sorted.end()), "-aaaabbbbcccc");
  });
}

TEST(RadixSort, StagesHostArraysAndLeavesLaterElementsAlone) {
  on_every_target([](Context& context) {
    std::vector<int> keys{3, -1, 2, -7, -9};
    std::vector<float> values{0, 1, 2, 3};
    sort_by_key(context, keys, values, 3);
    EXPECT_THAT(keys, ElementsAre(-1, 2, 3, -7, -9));
    EXPECT_THAT(values, ElementsAre(1, 2, 0, 3));
    sort_keys(context, keys, 4, {.descending = true});
    EXPECT_THAT(keys, ElementsAre(3, 2, -1, -7, -9));
  });
}

TEST(RadixSort, RefusesBadArgumentsAndChangesNothing) {
  on_every_target([](Context& context) {
    std::vector<Index> keys{3, 2, 1};
    std::vector<float> values{1, 0};
    const auto refuses = [](const auto& call, const char* words) {
      EXPECT_THAT(call, ThrowsMessage<std::invalid_argument>(HasSubstr(words)));
    };
    refuses([&] { sort_by_key(context, keys, values); }, "3 keys but 2 values");
    refuses([&] { sort_by_key(context, keys, values, 3); }, "n is 3 but 'values' has 2");
    refuses([&] { sort_keys(context, keys, 4); }, "n is 4 but 'keys' has 3");
    refuses([&] { sort_keys(context, keys, {.end_bit = 33}); }, "end_bit is 33");
    refuses([&] { sort_keys(context, keys, {.begin_bit = -1}); }, "begin_bit is -1");
    refuses([&] { sort_keys(context, keys, {.begin_bit = 5, .end_bit = 4}); }, "in order");
    refuses([&] { sort_keys(context, values, {.end_bit = 8}); }, "compared whole");
    refuses([&] { sort_keys(context, View(keys.data(), std::size_t{1} << 32)); }, "2^32 - 1");
    refuses([&] { sort_keys(context, View(keys.data(), 3, Device::number(9))); }, "device 9");
    EXPECT_THAT(keys, ElementsAre(3, 2, 1));
    EXPECT_THAT(values, ElementsAre(1, 0));
  });
}

TEST(RadixSort, ChangesNothingWhenMemoryRunsOut) {
  on_every_target([](const Context& model) {
    Context context({.device = model.device(), .memory_limit = 1200000});
    const auto keys = make_keys<Index>(20000);
    auto on_device = upload(context, keys);
    Buffer<std::array<double, 4>> values(context, keys.size());
    EXPECT_THROW(sort_by_key(context, on_device, values), OutOfMemory);
    EXPECT_TRUE(download(on_device) == keys);
  });
}

}  // namespace
}  // namespace kith::testing
