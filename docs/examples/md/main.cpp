// Molecular dynamics: a Lennard-Jones crystal melts in a triclinic cell.
// example-md [POINTS [OUTPUT.csv]] checks that energy is conserved, and writes g(r).
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kith/neighbours.hpp>
#include <numbers>
#include <random>
#include <string>
#include <vector>

namespace {

using Vec = kith::Vec3<float>;
using ForceAndEnergy = std::array<float, 4>;

constexpr double density = 0.8442;
constexpr float cutoff = 2.5F;
constexpr float dt = 0.003F;
constexpr int steps = 1000;
constexpr int bins = 160;
constexpr float bin_width = 0.025F;

/// The force on i, and its half of the pair's energy, which is shifted to zero at the cutoff.
constexpr auto lennard_jones = [](const kith::Pair<float>& pair) {
  constexpr float last = 1 / (cutoff * cutoff * cutoff * cutoff * cutoff * cutoff);
  const float inverse = 1 / pair.squared_distance;
  const float sixth = inverse * inverse * inverse;
  const float pull = 24 * inverse * sixth * (1 - 2 * sixth);
  const Vec& d = pair.separation;
  return ForceAndEnergy{pull * d[0], pull * d[1], pull * d[2],
                        2 * (sixth * (sixth - 1) - last * (last - 1))};
};

struct Crystal {
  kith::PeriodicCell cell;
  std::vector<Vec> positions, velocities;
};

/// `side`³ primitive cells of a face-centred cubic lattice, hot enough to melt.
Crystal make_crystal(int side) {
  const double half = std::cbrt(4 / density) / 2;
  const double edge = half * side;
  Crystal crystal{{{{{0, edge, edge}, {edge, 0, edge}, {edge, edge, 0}}}}};
  std::mt19937 random(1);
  const auto speed = [&] { return 6 * (static_cast<float>(random()) * 0x1p-32F - 0.5F); };
  const auto at = [&](int cells) { return static_cast<float>(half * cells); };
  for (int a = 0; a < side; ++a)
    for (int b = 0; b < side; ++b)
      for (int c = 0; c < side; ++c) {
        crystal.positions.push_back({at(b + c), at(a + c), at(a + b)});
        crystal.velocities.push_back({speed(), speed(), speed()});
      }
  return crystal;
}

std::vector<double> pair_distribution(kith::Context& context, const kith::Buffer<Vec>& positions,
                                      const kith::PeriodicCell& cell) {
  auto counts = kith::upload(context, std::vector<kith::Offset>(bins + 1));
  kith::for_each_pair(context, positions, {.cutoff = bins * bin_width, .half = true, .cell = cell},
                      [count = counts.data()](const kith::Pair<float>& pair) {
                        const float r = kith::root_of(pair.squared_distance);
                        kith::atomic_add(count + static_cast<int>(r / bin_width), 1);
                      });
  const auto pairs = kith::download(counts);
  std::vector<double> g(bins);
  for (int bin = 0; bin < bins; ++bin) {
    const double shell =
        4 * std::numbers::pi * (bin * (bin + 1) + 1.0 / 3) * std::pow(bin_width, 3);
    g[bin] = 2 * double(pairs[bin]) / (double(positions.size()) * density * shell);
  }
  return g;
}

}  // namespace

int main(int argc, char** argv) {
  const Crystal crystal =
      make_crystal(argc > 1 ? static_cast<int>(std::lround(std::cbrt(std::stod(argv[1])))) : 10);
  const auto count = static_cast<kith::Index>(crystal.positions.size());
  kith::Context context;
  auto positions = kith::upload(context, crystal.positions);
  auto velocities = kith::upload(context, crystal.velocities);
  const kith::VerletOptions options{.search = {.cutoff = cutoff, .cell = crystal.cell},
                                    .skin = 0.4};
  kith::VerletList<float> list;
  list.update(context, positions, options);
  auto forces = kith::sum_over_neighbours(context, list, lennard_jones);

  // Leapfrog: velocities lag by half a step, so the energy takes them half a kick further.
  const auto energy_per_atom = [&] {
    const auto of_atom = [v = velocities.view(), f = forces.view()](std::size_t i) {
      Vec now = v[i];
      for (int axis = 0; axis < 3; ++axis) now[axis] += dt / 2 * f[i][axis];
      return kith::squared_length(now) / 2 + f[i][3];
    };
    return kith::transform_reduce(context, count, 0.0, of_atom, std::plus<double>{}) / count;
  };
  const double first_energy = energy_per_atom();

  double drift = 0;
  const kith::CellWrap<float> wrap(crystal.cell);
  const auto start = std::chrono::steady_clock::now();
  for (int step = 1; step <= steps; ++step) {
    kith::for_each(context, count,
                   [wrap, x = positions.view(), v = velocities.view(), f = forces.view()](auto i) {
                     for (int axis = 0; axis < 3; ++axis) {
                       v[i][axis] += dt * f[i][axis];
                       x[i][axis] += dt * v[i][axis];
                     }
                     x[i] = wrap(x[i]);
                   });
    list.update(context, positions, options);
    forces = kith::sum_over_neighbours(context, list, lennard_jones);
    if (step % 100 == 0) drift = std::max(drift, std::abs(energy_per_atom() - first_energy));
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const std::vector<double> g = pair_distribution(context, positions, crystal.cell);
  const double peak = (double(std::ranges::max_element(g) - g.begin()) + 0.5) * bin_width;
  std::cout << count << " atoms on " << context.device().name() << ": " << time.count() / steps
            << " ms a step, " << list.builds() << " builds in " << steps << " steps\n"
            << "energy per atom " << first_energy << ", off by at most " << drift << '\n'
            << "g(r) peaks at " << peak << " and ends at " << g.back() << '\n';
  if (argc > 2) {
    std::ofstream csv(argv[2]);
    csv << "r,g\n";
    for (int bin = 0; bin < bins; ++bin) csv << (bin + 0.5) * bin_width << ',' << g[bin] << '\n';
    if (!csv.flush()) return 2;
  }
  const bool is_liquid = std::abs(peak - 1.07) < 0.06 && std::abs(g.back() - 1) < 0.15;
  return drift < 3e-3 && is_liquid ? 0 : 1;
}
