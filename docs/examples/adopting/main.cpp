// An existing code takes up kith in three stages, each checked against the loop that it replaces.
#include <array>
#include <cmath>
#include <kith/neighbours.hpp>
#include <random>
#include <vector>

namespace {

struct Particle {
  std::array<double, 3> position;
  double mass;
};

constexpr double edge = 8;
constexpr double cutoff = 1.5;

/// Positions and masses are multiples of a quarter, so that sums are exact in any order.
std::vector<Particle> make_particles() {
  std::mt19937 random(1);
  const auto quarters = [&] { return static_cast<double>(random() % 32) / 4; };
  std::vector<Particle> particles(300);
  for (Particle& particle : particles)
    particle = {{quarters(), quarters(), quarters()}, 1 + quarters()};
  return particles;
}

/// The old code: the mass in range of each particle in a periodic box, by the minimum image.
std::vector<double> mass_in_range(const std::vector<Particle>& particles) {
  std::vector<double> sums(particles.size());
  for (std::size_t i = 0; i < particles.size(); ++i)
    for (std::size_t j = 0; j < particles.size(); ++j) {
      double squared = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const double apart =
            std::remainder(particles[j].position[axis] - particles[i].position[axis], edge);
        squared += apart * apart;
      }
      if (i != j && squared <= cutoff * cutoff) sums[i] += particles[j].mass;
    }
  return sums;
}

bool keeps_its_loop(kith::Context& context, const std::vector<Particle>& particles) {
  const auto points = kith::member_points(particles, &Particle::position);
  const kith::SearchOptions options{.cutoff = cutoff,
                                    .cell = kith::PeriodicCell::orthorhombic(edge, edge, edge)};
  const auto list = kith::to_host(context, kith::find_neighbours(context, points, options));

  std::vector<double> nearby(particles.size());
  for (kith::Index i = 0; i < list.size(); ++i)
    for (const kith::Index j : list.view()[i]) nearby[i] += particles[j].mass;

  return nearby == mass_in_range(particles);
}

bool stays_on_the_device(kith::Context& context, std::vector<Particle> particles) {
  const kith::SearchOptions options{.cutoff = cutoff,
                                    .cell = kith::PeriodicCell::orthorhombic(edge, edge, edge)};

  auto resident = kith::upload(context, particles);
  const auto points = kith::member_points(resident, &Particle::position);
  const auto mass_of = [particle = resident.view()](const kith::Pair<double>& pair) {
    return particle[pair.j].mass;
  };
  kith::Buffer<double> nearby = kith::sum_over_neighbours(context, points, options, mass_of);
  if (kith::download(nearby) != mass_in_range(particles)) return false;

  const auto move = [particle = resident.view()](std::size_t i) {
    particle[i].position[i % 3] += 1.0 / 16;
  };
  kith::VerletList<double> list;
  for (int step = 0; step < 10; ++step) {
    kith::for_each(context, resident.size(), move);
    list.update(context, points, {.search = options, .skin = 0.4});
    nearby = kith::sum_over_neighbours(context, list, mass_of);
  }
  particles = kith::download(resident);
  return kith::download(nearby) == mass_in_range(particles) && list.builds() < 10;
}

bool imitates_other_libraries(kith::Context& context) {
  const std::vector<std::array<float, 2>> points{{0, 0}, {2, 0}, {3, 0}};
  const float squared_radius = 4;

  const kith::SearchOptions sorted{
      .cutoff = std::sqrt(squared_radius),
      .contents = {.distances = true, .order = kith::RowOrder::by_distance}};
  const auto strictly = [=](const kith::Pair<float>& pair) {
    return pair.squared_distance < squared_radius;
  };
  const auto matches = kith::find_neighbours(context, points, points, sorted, strictly);

  return kith::download(matches.indices()) == std::vector<kith::Index>{0, 1, 2, 2, 1} &&
         kith::download(matches.distances<float>()) == std::vector<float>{0, 0, 1, 0, 1};
}

}  // namespace

int main() {
  kith::Context context;  // one for the whole run, since it pools memory
  const std::vector<Particle> particles = make_particles();
  const bool right = keeps_its_loop(context, particles) &&
                     stays_on_the_device(context, particles) && imitates_other_libraries(context);
  return right ? 0 : 1;
}
