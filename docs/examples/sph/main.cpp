// Smoothed particle hydrodynamics: smoothing lengths and densities on a Plummer sphere.
// example-sph [POINTS [OUTPUT.csv]] checks the densities against the profile, and writes them.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kith/neighbours.hpp>
#include <numbers>
#include <string>
#include <vector>

namespace {

using Vec = kith::Vec3<float>;
using Weights = std::array<float, 2>;

constexpr double ball = 4 * std::numbers::pi / 3;
/// Each h is to make ball · h³ · density the mass of this many particles.
constexpr int neighbours = 60;
constexpr float tolerance = 1e-4F;
constexpr int most_iterations = 30;

double plummer_density(double r) { return std::pow(1 + r * r, -2.5) / ball; }

/// A cubic lattice in the unit ball, stretched to the profile. It leaves out the outer 1% of mass.
std::vector<Vec> make_sphere(double spacing) {
  const int half = static_cast<int>(1 / spacing) + 1;
  std::vector<Vec> points;
  for (int a = -half; a < half; ++a)
    for (int b = -half; b < half; ++b)
      for (int c = -half; c < half; ++c) {
        const double r = spacing * std::hypot(a + 0.5, b + 0.5, c + 0.5);
        if (r * r * r > 0.99) continue;
        const auto at = [&](int i) { return float((i + 0.5) * spacing / std::sqrt(1 - r * r)); };
        points.push_back({at(a), at(b), at(c)});
      }
  return points;
}

/// The cubic spline w(q), which is ball · h³ times the kernel, and h dw/dh.
constexpr Weights spline(float q) {
  const float outer = 1 - q;
  const float inner = q < 0.5F ? 0.5F - q : 0;
  constexpr float scale = 64.0F / 3;
  return {scale * (outer * outer * outer - 4 * inner * inner * inner),
          scale * 3 * q * (outer * outer - 4 * inner * inner)};
}

}  // namespace

int main(int argc, char** argv) {
  const double wanted = argc > 1 ? std::stod(argv[1]) : 50000;
  const double mass = 0.99 / wanted;
  const std::vector<Vec> points = make_sphere(std::cbrt(ball * mass));
  const auto count = static_cast<kith::Index>(points.size());
  kith::Context context;
  const auto positions = kith::upload(context, points);
  kith::Buffer<float> lengths(context, count);
  kith::Buffer<float> weights(context, count);

  // The lengths differ fiftyfold, so a tree serves them better than a grid.
  const auto start = std::chrono::steady_clock::now();
  const kith::Tree tree(context, positions);
  kith::for_each_nearest(
      context, tree, {.k = 8}, [h = lengths.view()](const kith::Pair<float>& pair) {
        h[pair.i] = 2 * kith::root_of(pair.squared_distance);  // the farthest comes last
      });

  // Newton's method, for the particles that have not yet converged.
  auto active = kith::indices_where(context, count, [](std::size_t) { return true; });
  int iterations = 0;
  for (; !active.empty() && iterations < most_iterations; ++iterations) {
    const kith::TreeSearch<float> search(
        context, tree,
        {.radii = kith::Radii{kith::RadiusRule::gather, lengths}, .row_subset = active});
    const kith::Buffer<Weights> sums = kith::sum_over_neighbours(
        context, search, [h = lengths.view()](const kith::Pair<float>& pair) {
          return spline(kith::root_of(pair.squared_distance) / h[pair.i]);
        });
    const auto has_converged = [w = weights.view()](kith::Index i) {
      return std::abs(w[i] - neighbours) <= tolerance * neighbours;
    };
    kith::for_each(context, active.size(),
                   [=, row = active.view(), sum = sums.view(), h = lengths.view(),
                    w = weights.view()](std::size_t k) {
                     const kith::Index i = row[k];
                     w[i] = sum[i][0] + spline(0)[0];
                     if (has_converged(i)) return;
                     const float change = (neighbours - w[i]) / std::max(sum[i][1], 1.0F);
                     h[i] *= 1 + std::clamp(change, -0.3F, 0.4F);
                   });
    active = kith::compact(context, active, [=](kith::Index i) { return !has_converged(i); });
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const auto h = kith::download(lengths);
  const auto w = kith::download(weights);
  std::ofstream csv;
  if (argc > 2) csv.open(argv[2]);
  csv << "r,h,density,plummer\n";
  double worst = 0;  // in the core; further out the lattice is too stretched to be smooth
  for (kith::Index i = 0; i < count; ++i) {
    const double r = std::sqrt(kith::squared_length(points[i]));
    const double density = mass * w[i] / (ball * std::pow(h[i], 3));
    if (r < 1) worst = std::max(worst, std::abs(density / plummer_density(r) - 1));
    csv << r << ',' << h[i] << ',' << density << ',' << plummer_density(r) << '\n';
  }
  std::cout << count << " particles on " << context.device().name() << ": " << time.count()
            << " ms for a step of " << iterations << " iterations, " << active.size()
            << " not converged\nh runs from " << std::ranges::min(h) << " to "
            << std::ranges::max(h) << "; the core's densities are off by at most " << worst << '\n';
  if (argc > 2 && !csv.flush()) return 2;
  return active.empty() && worst < 0.03 ? 0 : 1;
}
