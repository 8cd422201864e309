#include <cmath>

#include "buffer/values.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

/// Every item adds one, and offers a number from `least` to `least + 999`.
template <Portable T>
void check_contention(T least) {
  static constexpr Index count = 50000;
  on_every_target([least](Context& context) {
    const auto middle = static_cast<T>(least + 500);
    auto results = upload(context, std::array<T, 3>{0, middle, middle});
    auto seen = upload(context, std::vector<Index>(count));
    for_each(context, count, [least, result = results.data(), out = seen.data()](Index i) {
      const auto value = static_cast<T>(least + static_cast<T>(i * 7 % 1000));
      out[static_cast<Index>(atomic_add(result, 1))] = 1;
      atomic_min(result + 1, value);
      atomic_max(result + 2, value);
    });
    EXPECT_THAT(download(results), ElementsAre(count, least, least + 999));
    EXPECT_EQ(sum(context, seen), count);  // so each add returned a different number
  });
}

TEST(Atomics, LoseNothingUnderContention) {
  check_contention<std::int32_t>(-300);
  check_contention<std::uint32_t>(2147483000);
  check_contention<std::int64_t>(-700);
  check_contention<std::uint64_t>(9223372036854775000U);
  for (const float least : {-2000.0F, -700.0F, -300.0F, 5.0F}) {
    check_contention<float>(least);
    check_contention<double>(least);
  }
}

TEST(Atomics, OrderZerosAndIgnoreNan) {
  on_every_target([](Context& context) {
    auto results = upload(context, std::array{0.0F, -0.0F, 3.0F, 0.0F});
    for_each(context, 1, [result = results.data()](int) {
      atomic_min(result, -0.0F);
      atomic_max(result + 1, 0.0F);
      atomic_max(result + 2, std::numeric_limits<float>::quiet_NaN());
      result[3] = atomic_min(result + 2, 2.0F);
    });
    EXPECT_TRUE(same_bytes(download(results), std::vector{-0.0F, 0.0F, 2.0F, 3.0F}));
  });
}

}  // namespace
}  // namespace kith::testing
