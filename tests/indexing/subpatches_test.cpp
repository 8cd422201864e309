#include "in_kernel.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

constexpr std::int64_t last_numbered = std::numeric_limits<ObjectId>::max();

static_assert(Subpatches(100, 4, 3)(1, 2) == 109 && !Subpatches(100, 4, 3).checked(4, 0));
static_assert(!Subpatches::make(0, -1, -1));

TEST(Subpatches, GiveTheKnownIds) {
  on_every_target([](Context& context) {
    const Subpatches patch(100, 4, 3);
    EXPECT_EQ(in_kernel(context, patch, 1, 2), 109);
    EXPECT_EQ(in_kernel(context, patch, 2, 1), 106);
    EXPECT_EQ(in_kernel(context, patch, 3, 2), 111);
    const auto read_back = [=] {
      return std::array<Offset, 4>{patch.base(), patch.columns(), patch.rows(), patch.count()};
    };
    EXPECT_THAT(in_kernel(context, read_back), ElementsAre(100, 4, 3, 12));
  });
}

TEST(Subpatches, RejectAColumnOrRowOutOfRange) {
  on_every_target([](Context& context) {
    const Subpatches patch(100, 4, 3);
    EXPECT_EQ(checked_in_kernel(context, patch, 0, 0), 100);
    EXPECT_EQ(checked_in_kernel(context, patch, 3, 2), 111);
    EXPECT_EQ(checked_in_kernel(context, patch, 4, 0), std::nullopt);
    EXPECT_EQ(checked_in_kernel(context, patch, 0, 3), std::nullopt);
    EXPECT_EQ(checked_in_kernel(context, patch, -1, 1), std::nullopt);
    EXPECT_EQ(checked_in_kernel(context, patch, last_numbered + 1, 0), std::nullopt);
    EXPECT_EQ(checked_in_kernel(context, Subpatches(100, 0, 3), 0, 0), std::nullopt);
  });
}

TEST(Subpatches, MayEndAtTheLastId) {
  const Subpatches all_ids(0, 65536, 65536);
  EXPECT_EQ(all_ids.count(), last_numbered + 1);
  on_every_target([&](Context& context) {
    EXPECT_EQ(checked_in_kernel(context, all_ids, 65535, 65535), last_numbered);
    EXPECT_EQ(make_in_kernel<Subpatches>(context, last_numbered - 11, 4, 3),
              Subpatches(last_numbered - 11, 4, 3));
  });
}

void expect_refused(std::int64_t base, std::int64_t columns, std::int64_t rows,
                    const std::string& reason) {
  EXPECT_THAT([=] { return Subpatches(base, columns, rows); }, is_refused_with(reason));
  on_every_target([=](Context& context) {
    EXPECT_EQ(make_in_kernel<Subpatches>(context, base, columns, rows), std::nullopt) << reason;
  });
}

TEST(Subpatches, RefuseNegativeSubdivisionsAndIdsPastThirtyTwoBits) {
  expect_refused(0, -4, -3, "'columns'");
  expect_refused(0, 0, -3, "'rows'");
  expect_refused(-1, 1, 1, "'base'");
  expect_refused(last_numbered + 1, 1, 1, "'base'");
  expect_refused(0, last_numbered + 1, last_numbered + 1, "'columns'");
  expect_refused(last_numbered - 10, 4, 3, "overflows");
  expect_refused(1, 65536, 65536, "overflows");
}

}  // namespace
}  // namespace kith::testing
