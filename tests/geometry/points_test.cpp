#include <gmock/gmock.h>

#include <limits>

#include "kith/geometry.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using Expected = std::vector<Vec3<float>>;

/// Reads the view in a kernel, after staging it if need be.
Expected read(Context& context, const PointsView<float>& view) {
  const Points<float> staged = stage(context, view, "points");
  Buffer<Vec3<float>> copy(context, view.size());
  for_each(context, view.size(),
           [points = staged.view(), out = copy.view()](Index i) { out[i] = points[i]; });
  return download(copy);
}

struct Particle {
  double mass;
  float position[3];  // NOLINT(modernize-avoid-c-arrays): as callers write it
  std::array<float, 2> projected;
  float z, x, y;
};

TEST(PointsView, ReadsEveryLayoutOnTheHostAndInTheContext) {
  const Expected solid{{1, 2, 3}, {4, 5, 6}};
  const Expected flat{{1, 2, 0}, {4, 5, 0}};
  const std::vector<Particle> particles{{9, {1, 2, 3}, {1, 2}, 3, 1, 2},
                                        {9, {4, 5, 6}, {4, 5}, 6, 4, 5}};
  const std::vector<std::array<float, 2>> pairs{{1, 2}, {4, 5}};
  const std::vector<float> x{1, 4};
  const std::vector<float> y{2, 5};
  const std::vector<float> z{3, 6};
  on_every_target([&](Context& context) {
    const auto check = [&](const auto& place) {
      const auto& structs = place(particles);
      EXPECT_EQ(read(context, view_points(place(solid))), solid);
      EXPECT_EQ(read(context, view_points(place(pairs))), flat);
      EXPECT_EQ(read(context, separate_points(place(x), place(y), place(z))), solid);
      EXPECT_EQ(read(context, separate_points(place(x), place(y))), flat);
      EXPECT_EQ(read(context, member_points(structs, &Particle::position)), solid);
      EXPECT_EQ(read(context, member_points(structs, &Particle::projected)), flat);
      EXPECT_EQ(read(context, member_points(structs, &Particle::x, &Particle::y, &Particle::z)),
                solid);
      EXPECT_EQ(read(context, member_points(structs, &Particle::x, &Particle::y)), flat);
    };
    check([](const auto& values) { return view_of(values); });
    check([&](const auto& values) { return upload(context, values); });
  });
}

TEST(PointsView, RefusesBadShapes) {
  const std::vector<float> two(2);
  const std::vector<float> three(3);
  EXPECT_THAT([&] { separate_points(two, two, three); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("x has 2 values but z has 3")));
  EXPECT_THROW(interleaved_points(two.data(), 1, 4), std::invalid_argument);
  EXPECT_THROW(interleaved_points<float>(nullptr, 1), std::invalid_argument);
  EXPECT_THAT([&] { interleaved_points(two.data(), std::size_t{1} << 32); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("at most 2147483646 points")));
  EXPECT_EQ(interleaved_points<float>(nullptr, 0).size(), 0);
}

TEST(Stage, RefusesPointsOnAnotherDevice) {
  const std::array<float, 3> point{};
  on_every_target([&](Context& context) {
    const auto elsewhere = interleaved_points(point.data(), 1, 3, Device::number(3));
    EXPECT_THAT([&] { (void)stage(context, elsewhere, "walls"); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("'walls' is on device 3")));
  });
}

TEST(Bounds, FitThePointsAndNameTheFirstBadOne) {
  on_every_target([](Context& context) {
    std::vector<Vec3<double>> points(100000, {1, 1, 1});
    points[7] = {-3, 1e300, 1};
    points.back() = {2, 0, -1e300};
    EXPECT_EQ(bounds_of(context, view_points(upload(context, points))),
              (Box<double>{{-3, 0, -1e300}, {2, 1e300, 1}}));
    points[90000][0] = std::numeric_limits<double>::quiet_NaN();
    points[41234][2] = -std::numeric_limits<double>::infinity();
    EXPECT_THAT([&] { bounds_of(context, view_points(upload(context, points)), "walls"); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("walls[41234]")));
  });
}

}  // namespace
}  // namespace kith::testing
