#include "scenes.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace kith::benchmarks {
namespace {

Vec3<float> in_cube(std::mt19937& random, float half_side) {
  std::uniform_real_distribution<float> part(-half_side, half_side);
  return {part(random), part(random), part(random)};
}

Vec3<float> any_direction(std::mt19937& random) {
  std::normal_distribution<float> part;
  return unit_vector(Vec3<float>{part(random), part(random), part(random)});
}

std::vector<Triangle<float>> bumpy_ball(std::size_t count) {
  const auto rings = static_cast<int>(std::sqrt(static_cast<double>(count) / 4));
  const auto vertex = [rings](int ring, int step) {
    const float angle = std::numbers::pi_v<float> / static_cast<float>(rings);
    const float down = angle * static_cast<float>(ring);
    const float round = angle * static_cast<float>(step % (2 * rings));
    const float out = ring == rings ? 0 : std::sin(down);
    const float radius = 1 + 0.15F * out * std::sin(9 * down) * std::sin(7 * round);
    return Vec3<float>{radius * out * std::cos(round), radius * out * std::sin(round),
                       radius * std::cos(down)};
  };
  std::vector<Triangle<float>> triangles;
  for (int ring = 0; ring < rings; ++ring)
    for (int step = 0; step < 2 * rings; ++step) {
      triangles.push_back({vertex(ring, step), vertex(ring + 1, step), vertex(ring + 1, step + 1)});
      triangles.push_back({vertex(ring, step), vertex(ring + 1, step + 1), vertex(ring, step + 1)});
    }
  return triangles;
}

std::vector<Triangle<float>> random_leaves(std::size_t count) {
  std::mt19937 random(1);
  const float side = std::sqrt(2 * 24 / static_cast<float>(count));
  std::vector<Triangle<float>> leaves(count);
  for (Triangle<float>& leaf : leaves) {
    const Vec3<float> stalk = in_cube(random, 1);
    const Vec3<float> along = any_direction(random);
    const Vec3<float> across = unit_vector(cross(along, any_direction(random)));
    leaf = {stalk, moved_along(stalk, along, side), moved_along(stalk, across, side)};
  }
  return leaves;
}

}  // namespace

std::vector<Triangle<float>> triangles_of(Scene scene, std::size_t count) {
  return scene == Scene::mesh ? bumpy_ball(count) : random_leaves(count);
}

std::vector<Ray<float>> rays_of(Rays kind) {
  constexpr int side = 512;
  std::mt19937 random(2);
  std::vector<Ray<float>> rays;
  const auto across = [](int pixel) { return 2 * (static_cast<float>(pixel) + 0.5F) / side - 1; };
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      if (kind == Rays::coherent)
        rays.push_back({{1, 3, 1.5F}, {across(x) - 1, -3, across(y) - 1.5F}});
      else
        rays.push_back({in_cube(random, 0.48F), any_direction(random)});
  return rays;
}

}  // namespace kith::benchmarks
