#include <array>
#include <kith/geometry.hpp>
#include <vector>

struct Particle {
  double mass;
  std::array<float, 3> position;
};

int main() {
  const std::vector<float> xyz{0, 0, 0, 1, 2, 3};
  const std::vector<float> x{0, 1};
  const std::vector<float> y{0, 2};
  const std::vector<Particle> particles{{1, {0, 0, 0}}, {1, {1, 2, 3}}};
  kith::Context context;

  const auto packed = kith::interleaved_points(xyz.data(), 2);
  const auto flat = kith::separate_points(x, y);
  const auto members = kith::member_points(particles, &Particle::position);

  const auto resident = kith::upload(context, members);
  const kith::Box<float> box = kith::bounds_of(context, resident.view());

  return box.high == packed[1] && flat.dimensions() == 2 ? 0 : 1;
}
