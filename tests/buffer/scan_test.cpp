#include <numeric>
#include <random>

#include "kith/buffer.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

std::vector<Index> random_lengths(std::size_t count) {
  std::mt19937 random(7);
  std::vector<Index> lengths(count);
  for (Index& length : lengths) length = static_cast<Index>(random());
  return lengths;
}

TEST(RowOffsets, MatchTheSerialScanPast32Bits) {
  on_every_target([](Context& context) {
    for (const std::size_t count : {0, 1, 31, 2047, 2048, 2049, 100000, 2500000}) {
      const auto lengths = random_lengths(count);
      std::vector<Offset> expected(count + 1);
      std::inclusive_scan(lengths.begin(), lengths.end(), expected.begin() + 1, std::plus{},
                          Offset{0});
      const RowOffsets layout = row_offsets(context, upload(context, lengths).view());
      EXPECT_EQ(layout.entries, expected.back());
      EXPECT_TRUE(download(layout.offsets) == expected) << count << " rows";
    }
  });
}

TEST(Reduce, MatchesTheSerialSum) {
  on_every_target([](Context& context) {
    for (const std::size_t count : {0, 1, 2048, 2500000}) {
      const auto values = random_lengths(count);
      const auto buffer = upload(context, values);
      EXPECT_EQ(transform_reduce(
                    context, count, Offset{0},
                    [value = buffer.data()](std::size_t i) { return Offset{value[i]}; },
                    std::plus<Offset>{}),
                std::accumulate(values.begin(), values.end(), Offset{0}));
    }
  });
}

}  // namespace
}  // namespace kith::testing
