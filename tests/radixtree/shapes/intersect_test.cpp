// One shape at a time, against known answers and textbook formulas in a wider type.
#include "contracted.hpp"
#include "scenes.hpp"

namespace kith::testing {
namespace {

TEST(Intersect, RaysOnFacesAndFlatBoxes) {
  const std::vector<Box<float>> boxes{
      {{0, 0, 0}, {1, 1, 1}}, {{2, 0, 0}, {3, 1, 1}}, {{4, 0, 1}, {5, 1, 1}}};
  const std::vector<Ray<float>> rays{
      {{-1, 1, 0.5}, {1, 0, 0}},       {{-1, 0, 0.5}, {1, 0, 0}},
      {{-1, 0.5, 0.5}, {1, -0.0F, 0}}, {{-1, 0.5, 1}, {1, 0, -0.0F}},
      {{4.5, 0.5, 3}, {0, 0, -1}},     {{-1, 1 + 0x1p-20F, 0.5}, {1, 0, 0}}};
  const Hit<float> first{.t = 1, .object = 0};
  const Hit<float> second{.t = 3, .object = 1};
  const HitTable<float> expected{{first, second},         {first, second},
                                 {first, second},         {first, second, {.t = 5, .object = 2}},
                                 {{.t = 2, .object = 2}}, {}};
  on_every_target([&](Context& context) {
    EXPECT_EQ(hits_in(context, find_all_hits(context, rays, Tree(context, boxes))), expected);
  });
}

TEST(Intersect, ShapesAreClosedAndSolid) {
  for (int rise = 1; rise < 200; ++rise) {
    const auto y = static_cast<float>(rise);
    EXPECT_EQ(intersect({{}, {41, y, 0}}, Box<float>{{41, -1, 0}, {42, y, 0}}).t, 1);
  }
  const Sphere<double> ball{{5, 0, 0}, 2};
  EXPECT_EQ(intersect({{0, 2, 0}, {2, 0, 0}}, ball).t, 2.5);
  EXPECT_EQ(intersect({{0, 0, 0}, {1, 0, 0}, 0, 3}, ball).t, 3);
  EXPECT_EQ(intersect({{0, 0, 0}, {1, 0, 0}, 4, 5}, ball).t, 4);
  EXPECT_FALSE(intersect({{0, 0, 0}, {1, 0, 0}, 7.5}, ball));
  EXPECT_FALSE(intersect({{5, 0, 0}, {0, 0, 0}}, ball));

  const Triangle<float> flat{{0, 0, 2}, {4, 0, 2}, {0, 4, 2}};
  EXPECT_EQ(intersect({{1, 3, 0}, {0, 0, 1}}, flat), (Hit<float>{2, 0.25, 0.75}));
  EXPECT_EQ(intersect({{4, 0, 4}, {0, 0, -1}}, flat), (Hit<float>{2, 1, 0}));
  EXPECT_FALSE(intersect({{-1, 1, 2}, {1, 0, 0}}, flat));
  EXPECT_EQ(normal_of(flat), (Vec3<float>{0, 0, 1}));
}

Vec3<double> widen(const Vec3<float>& v) { return {v[0], v[1], v[2]}; }

double volume_of(const Vec3<double>& a, const Vec3<double>& b, const Vec3<double>& c) {
  return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
         a[2] * (b[0] * c[1] - b[1] * c[0]);
}

TEST(Intersect, TrianglesFollowCramersRule) {
  auto scene = RandomScene<float>::plain(1);
  const auto triangles = scene.shapes<Triangle<float>>(100, 1);
  Index hits = 0;
  for (const Ray<float>& ray : scene.rays(300, triangles))
    for (const auto& triangle : triangles) {
      const auto to = [&](const Vec3<float>& v) {
        return vector_between(widen(triangle.a), widen(v));
      };
      const Vec3<double> step = widen(ray.direction);
      const double volume = volume_of(step, to(triangle.b), to(triangle.c));
      const double t = -volume_of(to(ray.origin), to(triangle.b), to(triangle.c)) / volume;
      const double u = volume_of(step, to(ray.origin), to(triangle.c)) / volume;
      const double v = volume_of(step, to(triangle.b), to(ray.origin)) / volume;
      const double inside = std::min({u, v, 1 - u - v, t - ray.t_min, ray.t_max - t});
      if (std::abs(volume) < 1e-2 || std::abs(inside) < 1e-4) continue;
      const Hit<float> hit = intersect(ray, triangle);
      ASSERT_EQ(bool{hit}, inside > 0);
      if (!hit) continue;
      ++hits;
      EXPECT_LT(std::abs(hit.t - t) + std::abs(hit.u - u) + std::abs(hit.v - v), 1e-4);
    }
  EXPECT_GT(hits, 500);
}

TEST(Intersect, SmallFarSpheresFollowTheQuadraticFormula) {
  auto scene = RandomScene<float>::plain(2);
  Index hits = 0;
  for (const auto& [x, y, z] : scene.shapes<Vec3<float>>(2000)) {
    const Sphere<float> ball{{3000 + x, 4000 + y, z}, 0.5};
    const double along = (3.0 * ball.centre[0] + 4.0 * ball.centre[1]) / 5;
    const double square = along * along - kith::dot(widen(ball.centre), widen(ball.centre)) + 0.25;
    if (std::abs(square) < 1e-2) continue;
    const Hit<float> hit = intersect({{}, {3, 4, 0}}, ball);
    ASSERT_EQ(bool{hit}, square > 0);
    if (!hit) continue;
    ++hits;
    EXPECT_NEAR(5.0 * hit.t, along - std::sqrt(square), 3e-3);
  }
  EXPECT_GT(hits, 500);
}

template <Shape T>
void expect_the_same_when_contracted() {
  const Simd level = available_simd().back();
  for (unsigned seed = 0; seed < 10; ++seed) {
    RandomScene<PrecisionOf<T>> scene(seed);
    const auto shapes = scene.template shapes<T>(50, 1);
    for (const auto& ray : scene.rays(100, shapes))
      for (const T& shape : shapes)
        ASSERT_EQ(intersect_contracted(level, ray, shape), intersect(ray, shape));
  }
}

TEST(Intersect, ContractionChangesNothing) {
  expect_the_same_when_contracted<Triangle<float>>();
  expect_the_same_when_contracted<Sphere<double>>();
}

TEST(Overlaps, TouchingCountsAndTheNextNumberDoesNot) {
  const auto expect_edge = [](const auto& fixed, float last, const auto& shape_at) {
    EXPECT_TRUE(overlaps(fixed, shape_at(last)) && overlaps(shape_at(last), fixed));
    const auto beyond = shape_at(std::nextafter(last, 100.0F));
    EXPECT_FALSE(overlaps(fixed, beyond) || overlaps(beyond, fixed));
  };
  const Sphere<float> ball{{0, 0, 0}, 5};
  expect_edge(ball, 4, [](float x) { return Vec3<float>{x, 3, 0}; });
  expect_edge(ball, 4, [](float x) { return Box<float>{{x, 3, -1}, {9, 9, 1}}; });
  expect_edge(ball, 8, [](float x) { return Sphere<float>{{x, 0, 6}, 5}; });
  const Triangle<float> triangle{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}};
  expect_edge(triangle, 2, [](float x) { return Vec3<float>{x, 2, 0}; });
  expect_edge(triangle, 2, [](float x) { return Box<float>{{x, 2, -1}, {9, 9, 0}}; });
}

TEST(Overlaps, TheBoxOfASphereIsRoundedOutward) {
  for (const auto& ball : RandomScene<float>::plain(3).shapes<Sphere<float>>(200))
    for (int axis = 0; axis < 3; ++axis) {
      const double centre = ball.centre[axis];
      const double below = centre - ball.radius - box_of(ball).low[axis];
      const double above = box_of(ball).high[axis] - (centre + ball.radius);
      EXPECT_TRUE(below >= 0 && above >= 0 && below + above < 1e-6);
    }
}

}  // namespace
}  // namespace kith::testing
