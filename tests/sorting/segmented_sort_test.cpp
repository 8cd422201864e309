#include "kith/sorting/segmented_sort.hpp"

#include <gmock/gmock.h>

#include "sorting/reference.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <SortKey Key, Portable Value>
void expect_segments_sorted(const std::vector<Offset>& lengths, Spread spread,
                            const SortOptions& options) {
  std::vector<Offset> offsets(lengths.size() + 1);
  std::inclusive_scan(lengths.begin(), lengths.end(), offsets.begin() + 1);
  const auto keys = make_keys<Key>(offsets.back(), spread);
  const auto values = make_values<Value>(keys.size());
  const auto order = stable_order(keys, options, offsets);
  on_every_target([&](Context& context) {
    auto alone = keys;
    sort_segments(context, offsets, alone, options);
    EXPECT_TRUE(same_bytes(alone, permuted(keys, order)));
    auto sorted_keys = upload(context, keys);
    auto sorted_values = upload(context, values);
    sort_segments_by_key(context, upload(context, offsets), sorted_keys, sorted_values, options);
    EXPECT_TRUE(same_bytes(download(sorted_keys), alone));
    EXPECT_TRUE(same_bytes(download(sorted_values), permuted(values, order)));
  });
}

void expect_segments_sorted(const std::vector<Offset>& lengths) {
  expect_segments_sorted<Index, Index>(lengths, Spread::any_bits, {.begin_bit = 2, .end_bit = 9});
  expect_segments_sorted<std::int64_t, double>(lengths, Spread::clustered, {.descending = true});
  expect_segments_sorted<float, std::array<float, 3>>(lengths, Spread::extremes, {});
}

std::vector<Offset> random_lengths(std::size_t count, Offset longest) {
  std::vector<Offset> lengths = make_keys<Offset>(count);
  for (Offset& length : lengths) length %= longest + 1;
  return lengths;
}

TEST(SegmentedSort, SortsEmptyAndSingleSegments) {
  expect_segments_sorted({});
  expect_segments_sorted({0, 0});
  expect_segments_sorted({1, 0, 1});
  expect_segments_sorted({0, 500, 0});
  expect_segments_sorted({0, 2, 0, 0, 3, 1, 0});
}

TEST(SegmentedSort, SortsManyShortSegments) { expect_segments_sorted(random_lengths(1500, 70)); }

TEST(SegmentedSort, SortsLongSegments) { expect_segments_sorted(random_lengths(20, 5000)); }

TEST(SegmentedSort, SortsAHugeSegmentAmongShortOnes) {
  std::vector<Offset> lengths = random_lengths(700, 9);
  lengths[300] = 150000;
  expect_segments_sorted(lengths);
}

TEST(SegmentedSort, NamesTheFirstBadOffsetAndChangesNothing) {
  on_every_target([](Context& context) {
    std::vector<int> keys{4, 3, 2, 1};
    const auto refuses = [&](const std::vector<Offset>& offsets, const char* words) {
      EXPECT_THAT([&] { sort_segments(context, offsets, keys); },
                  ThrowsMessage<std::invalid_argument>(HasSubstr(words)));
    };
    refuses({}, "'offsets' is empty");
    refuses({0}, "offsets[0] is 0");
    refuses({1, 4}, "offsets[0] is 1");
    refuses({0, 3, 2, 1, 4}, "offsets[2] is 2");
    refuses({0, 9, 4}, "offsets[1] is 9");
    refuses({0, 2, 3}, "offsets[2] is 3");
    EXPECT_THROW(sort_segments_by_key(context, std::vector<Offset>{0, 4}, keys, std::vector{1}),
                 std::invalid_argument);
    EXPECT_THAT(keys, ElementsAre(4, 3, 2, 1));
  });
}

}  // namespace
}  // namespace kith::testing
