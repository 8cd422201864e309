#include <gmock/gmock.h>

#include "kith/buffer.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Transfer, RoundTrips) {
  on_every_target([](Context& context) {
    const std::vector<double> values{1.5, -2, 1e300};
    const auto buffer = upload(context, values);
    EXPECT_EQ(buffer.location(), context.device());
    EXPECT_EQ(download(buffer), values);
    EXPECT_THAT(download(buffer.view().slice(1, 2)), ElementsAre(-2, 1e300));
    std::vector<double> too_short(2);
    EXPECT_THROW(transfer(buffer, too_short), std::invalid_argument);
  });
}

TEST(Pool, ReusesReleasedBlocks) {
  on_every_target([](Context& context) {
    const auto step = [&](std::size_t size) {
      const Buffer<int> small(context, 1000);
      const Buffer<int> large(context, size);
    };
    step(1000000);
    const std::size_t allocations = context.pool()->usage().allocations;
    step(999000);
    step(1000001);
    EXPECT_EQ(context.pool()->usage().allocations, allocations);
  });
}

TEST(Pool, HoldsAtMostTwiceItsPeak) {
  on_every_target([](const Context& like) {
    const Context context({.device = like.device()});
    for (std::size_t size = 1000; size < 10000000; size += size / 9) {
      const Buffer<char> growing(context, size);
      const PoolUsage usage = context.pool()->usage();
      EXPECT_LE(usage.in_use + usage.cached, 2 * usage.peak);
    }
    context.pool()->trim();
    EXPECT_EQ(context.pool()->usage().cached, 0);
  });
}

TEST(Pool, SaysHowMuchWasWantedAndStaysUsable) {
  on_every_target([](Context& context) {
    EXPECT_THAT([&] { Buffer<char>(context, 500000000000000); },
                ThrowsMessage<OutOfMemory>(HasSubstr("wanted 500000000000000 bytes")));
    EXPECT_THROW(Buffer<double>(context, std::size_t{1} << 61), OutOfMemory);
    EXPECT_THAT(download(upload(context, std::array{1, 2})), ElementsAre(1, 2));
  });
}

TEST(Pool, GivesUpItsCacheToStayWithinItsLimit) {
  on_every_target([](const Context& like) {
    const Context context({.device = like.device(), .memory_limit = 1000000});
    EXPECT_THROW(Buffer<char>(context, 1000001), OutOfMemory);
    EXPECT_EQ(Buffer<char>(context, 500000).size(), 500000);
    const Buffer<char> larger(context, 900000);
    const PoolUsage usage = context.pool()->usage();
    EXPECT_LE(usage.in_use + usage.cached, 1000000);
    EXPECT_THROW(Buffer<char>(context, 200000), OutOfMemory);
  });
}

TEST(Buffer, OutlivesItsContext) {
  on_every_target([](const Context& like) {
    const auto buffer = upload(Context({.device = like.device()}), std::array{4, 5});
    EXPECT_THAT(download(buffer), ElementsAre(4, 5));
  });
}

TEST(Rows, AreReadableInKernelsAndOnTheHost) {
  on_every_target([](Context& context) {
    const auto lengths = upload(context, std::array<Index, 3>{2, 0, 1});
    RowOffsets layout = row_offsets(context, lengths.view());
    EXPECT_EQ(layout.entries, 3);
    const Rows<int> rows(std::move(layout.offsets), upload(context, std::array{7, 8, 9}));
    Buffer<int> sums(context, rows.size());
    for_each(context, rows.size(), [row = rows.view(), sum = sums.view()](Index i) {
      sum[i] = 0;
      for (const int value : row[i]) sum[i] += value;
    });
    EXPECT_THAT(download(sums), ElementsAre(15, 0, 9));

    const Rows<int> copy = to_host(context, rows);
    ASSERT_TRUE(copy.location().is_host());
    EXPECT_EQ(copy.view()[0][1], 8);
    EXPECT_TRUE(copy.view()[1].empty());
  });
}

}  // namespace
}  // namespace kith::testing
