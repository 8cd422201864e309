#include <gmock/gmock.h>

#include "kith/pairs.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <Precision Real>
void check_bits() {
  const Cloud<Real> points = uniform_cloud<Real>(2001, 3);
  std::vector<Real> expected;
  int differ_unfused = 0;
  for (Index i = 0; i + 1 < points.size(); ++i) {
    const Real dx = points[i + 1][0] - points[i][0];
    const Real dy = points[i + 1][1] - points[i][1];
    const Real dz = points[i + 1][2] - points[i][2];
    expected.push_back(std::fma(dx, dx, std::fma(dy, dy, dz * dz)));
    differ_unfused += expected.back() != dx * dx + (dy * dy + dz * dz) ? 1 : 0;
  }
  ASSERT_GT(differ_unfused, 100);
  on_every_target([&](Context& context) {
    const auto resident = upload(context, points);
    Buffer<Real> forward(context, expected.size());
    Buffer<Real> backward(context, expected.size());
    for_each(
        context, expected.size(),
        [point = resident.view(), there = forward.view(), back = backward.view()](std::size_t i) {
          there[i] = squared_distance(point[i], point[i + 1]);
          back[i] = squared_distance(point[i + 1], point[i]);
        });
    EXPECT_TRUE(download(forward) == expected);
    EXPECT_TRUE(download(backward) == expected);
  });
}

TEST(SquaredDistance, IsFusedAndSymmetricOnEveryTarget) {
  check_bits<float>();
  check_bits<double>();
}

TEST(Cutoff, IsSquaredInThePointsPrecision) {
  EXPECT_EQ(checked_cutoff<float>(0.1).squared, 0.1F * 0.1F);
  EXPECT_EQ(checked_cutoff<double>(0.1).squared, 0.1 * 0.1);
  EXPECT_GT(checked_cutoff<float>(0).reach, 1e-23);  // such a separation squares to zero
}

TEST(Cutoff, RefusesWhatHasNoMeaning) {
  const auto refused = [](const char* words) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(words));
  };
  EXPECT_THAT([] { checked_cutoff<float>(NAN); }, refused("cutoff is nan"));
  EXPECT_THAT([] { checked_cutoff<float>(-1); }, refused("cutoff is -1"));
  EXPECT_THAT([] { checked_cutoff<float>(1e20); }, refused("overflows float"));
  EXPECT_THAT([] { checked_cutoff<double>(1e155); }, refused("overflows double"));
  EXPECT_THAT([] { checked_cutoff<double>(HUGE_VAL); }, refused("overflows double"));
}

}  // namespace
}  // namespace kith::testing
