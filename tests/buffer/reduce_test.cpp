#include <algorithm>
#include <cmath>
#include <numeric>

#include "buffer/values.hpp"
#include "support/emulated_gpu.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

constexpr std::array<std::size_t, 9> sizes{0, 1, 255, 2047, 2048, 2049, 5889, 70001, 1500000};
constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

template <Portable In, Portable T, Operator<T> Combine>
void check_reduction(const std::vector<In>& values, T identity, Combine combine) {
  const T expected = std::accumulate(values.begin(), values.end(), identity, combine);
  on_every_target([&](Context& context) {
    EXPECT_EQ(reduce(context, values, identity, combine), expected) << values.size() << " values";
  });
}

TEST(Reduce, MatchesTheSerialFoldWithAnyAssociativeOperator) {
  for (const std::size_t count : sizes) {
    check_reduction(random_numbers(count), Offset{0}, std::plus<Offset>{});
    check_reduction(random_numbers(count), Index{0}, AnyOrder{std::bit_xor{}});
    check_reduction(random_maps(count), Affine<Index>{}, Compose{});
    check_reduction(random_real_maps(count), Affine<double>{}, Compose{});
  }
}

TEST(Sum, TakesSignedNumbers) {
  on_every_target([](Context& context) {
    EXPECT_EQ(sum(context, std::array{4, -9, 2}), -3);
    EXPECT_EQ(sum(context, std::array<std::int64_t, 2>{-5000000000, 1}), -4999999999);
    EXPECT_EQ(sum(context, std::vector<float>{}), 0);
  });
}

template <Precision Real>
void check_rounding(std::size_t count) {
  const auto values = rough_reals<Real>(count);
  const Real first = sum(contexts().front(), values);
  const auto exact = std::accumulate(values.begin(), values.end(), 0.0L);
  EXPECT_NEAR(first, static_cast<double>(exact), 1e7 * std::numeric_limits<Real>::epsilon());
  on_every_target([&](Context& context) {
    const auto in = upload(context, values);
    for (int run = 0; run < 3; ++run) EXPECT_EQ(sum(context, in), first);
  });
}

TEST(Sum, RoundsAlikeOnEveryRunAndTarget) {
  for (const std::size_t count : {1000, 100000, 6100000}) check_rounding<float>(count);
  check_rounding<double>(4000000);
}

template <Index width, Portable T, Operator<T> Combine>
void check_emulated_reduction(const std::vector<T>& values, Combine combine) {
  const T expected = reduce(contexts().front(), values, T{}, combine);
  constexpr auto shape = detail::tuning::lone_scan_shape(sizeof(T));
  auto load = [&values](std::size_t i) { return values[i]; };
  using Kernel = detail::ReduceKernel<shape, detail::Monoid<T, Combine>, decltype(load)>;
  const detail::Parts parts(values.size(), Kernel::unit);
  std::vector<T> partials(parts.size);
  std::uint64_t finished = 0;
  T found{};
  emulate_teams<width, shape.threads>(
      parts.size, Kernel{parts, partials.data(), &finished, &found, {T{}, combine}, load});
  EXPECT_EQ(found, expected);
}

TEST(Reduce, RoundsAlikeAtEveryWarpWidth) {
  check_emulated_reduction<32>(rough_reals<float>(13000), std::plus{});
  check_emulated_reduction<64>(rough_reals<float>(13000), std::plus{});
  check_emulated_reduction<64>(random_numbers(5000), std::plus{});
}

TEST(FindFirst, GivesTheLowestIndex) {
  on_every_target([](Context& context) {
    for (const std::size_t from : {0, 4321, 99999, 100000})
      EXPECT_EQ(find_first(context, 100000, [from](std::size_t i) { return i >= from; }),
                from < 100000 ? std::optional(from) : std::nullopt);
  });
}

template <Portable T>
void check_extremes(const std::vector<T>& values) {
  const auto expected = std::ranges::minmax(values);
  on_every_target([&](Context& context) {
    const MinMax<T> found = min_max(context, values);
    EXPECT_EQ(found.min, expected.min);
    EXPECT_EQ(found.max, expected.max);
  });
}

TEST(MinMax, MatchesTheStandardLibrary) {
  for (const std::size_t count : {1, 33, 70001}) {
    check_extremes(random_numbers<std::int32_t>(count));
    check_extremes(random_numbers<std::uint32_t>(count));
    check_extremes(random_numbers<std::int64_t>(count));
    check_extremes(random_numbers<std::uint64_t>(count));
    check_extremes(rough_reals<float>(count));
    check_extremes(rough_reals<double>(count));
  }
  check_extremes(std::vector{-infinity, -3.0F});
}

TEST(MinMax, OrdersZerosKeepsNanAndRefusesNothingAtAll) {
  on_every_target([](Context& context) {
    const auto zeros = min_max(context, std::array{0.0F, -0.0F, 0.0F});
    EXPECT_TRUE(std::signbit(zeros.min) && !std::signbit(zeros.max));
    for (const float bad : {nan, -nan}) {
      const auto found = min_max(context, std::array{-infinity, bad, infinity});
      EXPECT_TRUE(std::isnan(found.min) && std::isnan(found.max));
    }
    EXPECT_THAT([&] { return min_max(context, std::vector<int>{}); }, is_refused("is empty"));
  });
}

TEST(Histogram, MatchesASerialCount) {
  for (const Index bins : {1, 256, 4096, 4097})
    for (const std::size_t count : {0, 5, 100000}) {
      const auto values = random_numbers(count, bins);
      std::vector<Offset> expected(bins);
      for (const Index value : values) ++expected[value];
      on_every_target([&](Context& context) {
        EXPECT_EQ(download(histogram(context, values, bins)), expected);
      });
    }
}

TEST(Histogram, BinsByAFunctionAndNamesAValueOutside) {
  on_every_target([](Context& context) {
    const auto whole_part = [](float value) { return static_cast<int>(value); };
    const std::array values{2.5F, 0.5F, 2.25F, -1.5F, 7.0F};
    EXPECT_THAT(download(histogram(context, view_of(values).slice(0, 3), 3, whole_part)),
                ElementsAre(1, 0, 2));
    EXPECT_THAT([&] { return histogram(context, values, 3, whole_part); }, is_refused("values[3]"));
  });
}

TEST(Equal, GivesTheKnownAnswers) {
  on_every_target([](Context& context) {
    const auto a = upload(context, std::array{1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
    const std::array b{1, 2, 3, 4, 5, 11, 12, 13, 14, 15};
    const std::array five{1, 2, 3, 4, 5};
    EXPECT_TRUE(equal(context, a, b, 5));
    EXPECT_FALSE(equal(context, a, b, 6));
    EXPECT_TRUE(equal(context, a, five, 0));
    EXPECT_FALSE(equal(context, five, std::array{1, 2, 3}));
    EXPECT_TRUE(equal(context, std::vector<int>{}, Buffer<int>{}));
    EXPECT_THAT([&] { return equal(context, five, five, 10); }, is_refused("'a' has 5"));
    EXPECT_THAT([&] { return equal(context, a, five, 10); }, is_refused("'b' has 5"));
    EXPECT_TRUE(equal(context, std::array{0.0}, std::array{-0.0}));
    const auto holds_nan = upload(context, std::array<std::array<float, 2>, 1>{{{1, nan}}});
    EXPECT_FALSE(equal(context, holds_nan, holds_nan));
  });
}

TEST(Equal, TakesAbsentBuffers) {
  on_every_target([](Context& context) {
    const std::optional<Buffer<int>> absent;
    const std::optional two = upload(context, std::array{1, 2});
    const std::optional three = upload(context, std::array{1, 2, 3});
    EXPECT_TRUE(equal(context, absent, absent) && equal(context, absent, absent, 9));
    EXPECT_FALSE(equal(context, absent, two) || equal(context, two, absent, 0));
    EXPECT_TRUE(equal(context, two, two) && equal(context, two, three, 2));
    EXPECT_FALSE(equal(context, two, three));
    EXPECT_THAT([&] { return equal(context, two, three, 3); }, is_refused("'a' has 2"));
  });
}

template <Portable T>
void check_one_difference(const T& same, const T& different) {
  constexpr std::size_t count = 40003;
  on_every_target([&](Context& context) {
    const auto a = upload(context, std::vector(count, same));
    for (const std::size_t place : {std::size_t{1}, count / 2, count - 1}) {
      std::vector b(count, same);
      b[place] = different;
      EXPECT_FALSE(equal(context, a, b));
      EXPECT_TRUE(equal(context, a, b, place));
      EXPECT_FALSE(equal(context, a.view().slice(1, count - 1), view_of(b).slice(1, count - 1)));
    }
  });
}

TEST(Equal, FindsOneDifferenceInAnyType) {
  check_one_difference<std::uint8_t>(1, 2);
  check_one_difference<Offset>(1, 1 + (Offset{1} << 40));
  check_one_difference<std::array<double, 3>>({1, 2, 3}, {1, 2, 4});
  check_one_difference<Affine<float>>({1, 2}, {1, 3});
}

}  // namespace
}  // namespace kith::testing
