// Discrete elements: spheres of many sizes settle on a rough, tilted floor. They do not spin.
// example-dem [POINTS [OUTPUT.csv]] checks that the floor carries them, and writes where they lie.
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kith/morton.hpp>
#include <kith/neighbours.hpp>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace {

using Vec = kith::Vec3<float>;
using Slips = kith::PairHistory<Vec, kith::NegateOnSwap>;

constexpr Vec gravity{0.25F, 0, -1};
constexpr float stiffness = 1000;
constexpr float damping = 8;
constexpr float drag = 0.5F;
constexpr float friction = 0.5F;
constexpr float dt = 0.004F;
constexpr int steps = 8000;
constexpr int layers = 8;

struct Motion {
  Vec velocity;
  float mass;  // 0 for the floor, which is fixed
};

/// The force on i: a spring and a dashpot, and a second spring that sticks until it slides.
struct Contact {
  kith::View<const float> radii;
  kith::View<const Motion> motions;

  Vec operator()(const kith::Pair<float>& pair, Vec& slip) const {
    const float distance = kith::root_of(pair.squared_distance);
    const float push = stiffness * (radii[pair.i] + radii[pair.j] - distance);
    Vec normal;
    Vec closing;
    Vec force;
    float along = 0;
    for (int axis = 0; axis < 3; ++axis) {
      normal[axis] = pair.separation[axis] / distance;
      closing[axis] = motions[pair.j].velocity[axis] - motions[pair.i].velocity[axis];
      slip[axis] += dt * closing[axis];
      along += slip[axis] * normal[axis];
    }
    for (int axis = 0; axis < 3; ++axis) slip[axis] -= along * normal[axis];
    const float shear = stiffness * kith::root_of(kith::squared_length(slip));
    const float held = shear > friction * std::abs(push) ? friction * std::abs(push) / shear : 1;
    for (int axis = 0; axis < 3; ++axis) {
      slip[axis] *= held;
      force[axis] = stiffness * slip[axis] + damping * closing[axis] - push * normal[axis];
    }
    return force;
  }
};

/// As shares of the weight: the load on the floor, and the forces that are out of balance.
auto balance(const std::vector<Motion>& ends, float mass, const std::vector<Vec>& forces) {
  std::array<double, 3> shares{};
  for (kith::Index i = 0; i < ends.size(); ++i) {
    Vec net = forces[i];
    for (int axis = 0; axis < 3; ++axis) net[axis] += ends[i].mass * gravity[axis];
    if (ends[i].mass == 0) shares[0] += net[0] / (mass * gravity[0]);
    if (ends[i].mass == 0) shares[1] += net[2] / (mass * gravity[2]);
    if (ends[i].mass > 0) shares[2] += std::sqrt(kith::squared_length(net)) / mass;
  }
  return shares;
}

}  // namespace

int main(int argc, char** argv) {
  const int side = argc > 1 ? static_cast<int>(std::sqrt(std::stod(argv[1]) / layers)) : 7;
  std::mt19937 random(1);
  const auto unit = [&] { return static_cast<float>(random()) * 0x1p-32F; };
  std::vector<Vec> sites;
  std::vector<float> sizes;
  std::vector<Motion> rest;
  float mass = 0;
  for (int i = 0; i < side * side * layers; ++i) {
    const int layer = i / (side * side);
    const int row = i / side % side;
    const float radius = layer == 0 ? 0.49F : 0.3F + 0.2F * unit();
    const auto near = [&](int site) { return float(site) + (1 - 2 * radius) * (unit() - 0.5F); };
    sites.push_back({near(i % side), near(row), near(layer)});
    sizes.push_back(radius);
    rest.push_back({{}, layer == 0 ? 0 : 16 * radius * radius * radius});
    mass += rest.back().mass;
  }
  const auto count = static_cast<kith::Index>(sites.size());
  std::vector<std::uint64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);

  kith::Context context;
  auto positions = kith::upload(context, sites);
  auto radii = kith::upload(context, sizes);
  auto motions = kith::upload(context, rest);
  auto ids = kith::upload(context, numbers);
  const kith::VerletOptions options{.search = {.radii = kith::Radii{kith::RadiusRule::sum, radii},
                                               .cell = kith::PeriodicCell::rectangle(side, side)},
                                    .skin = 0.15,
                                    .history = true,
                                    .ids = ids};
  kith::VerletList<float> list;
  Slips slips;
  const auto forces_with = [&](Slips& history) {
    list.update(context, positions, options);
    return kith::sum_over_neighbours(context, list, history, Contact{radii.view(), motions.view()});
  };

  const auto start = std::chrono::steady_clock::now();
  for (int step = 1; step <= steps; ++step) {
    const kith::Buffer<Vec> forces = forces_with(slips);
    kith::for_each(
        context, count,
        [g = gravity, x = positions.view(), m = motions.view(), f = forces.view()](auto i) {
          auto& [v, own_mass] = m[i];
          for (int axis = 0; axis < 3 && own_mass > 0; ++axis) {
            v[axis] += dt * (f[i][axis] / own_mass + g[axis] - drag * v[axis]);
            x[i][axis] += dt * v[axis];
          }
        });
    // Neighbours stay close in memory. The ids tell the list who is who.
    if (step % 1000 == 0)
      kith::reorder(context, kith::spatial_order(context, positions), positions, radii, motions,
                    ids);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const auto ends = kith::download(motions);
  Slips forgotten;
  const auto [along, down, unbalanced] = balance(ends, mass, kith::download(forces_with(slips)));
  const double without_history = balance(ends, mass, kith::download(forces_with(forgotten)))[2];
  std::cout << count << " spheres on " << context.device().name() << ": " << time.count() / steps
            << " ms a step, " << list.builds() << " builds in " << steps << " steps\n"
            << "the floor carries " << down << " of the weight, and " << along << " of its pull\n"
            << "out of balance: " << unbalanced << ", or without history " << without_history
            << '\n';
  if (argc > 2) {
    const auto x = kith::download(positions);
    const auto r = kith::download(radii);
    std::ofstream csv(argv[2]);
    csv << "x,y,z,radius,mass\n";
    for (kith::Index i = 0; i < count; ++i)
      csv << x[i][0] << ',' << x[i][1] << ',' << x[i][2] << ',' << r[i] << ',' << ends[i].mass
          << '\n';
    if (!csv.flush()) return 2;
  }
  const bool is_carried = std::abs(down - 1) < 0.01 && std::abs(along - 1) < 0.02;
  return is_carried && unbalanced < 0.1 && without_history > 0.5 ? 0 : 1;
}
