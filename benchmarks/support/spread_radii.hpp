// Points with a radius each, and about 50 neighbours on average.
#pragma once

#include <kith/pairs.hpp>

#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {

enum class Spread {
  equal,    // uniform points of one radius
  mixed,    // uniform points whose radii are log-uniform over a factor, whatever their neighbours'
  graded,   // grains: each factor of two in radius takes the same volume, so few are large
  adapted,  // a Plummer sphere whose radii follow its density, as in SPH
};

struct RadiusWorkload {
  Spread spread;
  double factor;  // between the largest radius and the smallest
  RadiusRule rule;
  std::size_t points;

  std::string name() const {
    constexpr std::array spreads{"equal", "mixed", "graded", "adapted"};
    constexpr std::array rules{"gather", "max", "sum"};
    return describe(rules.at(static_cast<int>(rule)), "/", spreads.at(static_cast<int>(spread)),
                    "/", factor);
  }

  Workload cloud() const {
    return {spread == Spread::adapted ? clouds::Kind::plummer : clouds::Kind::uniform, points};
  }

  std::vector<float> radii() const {
    std::vector<float> radii(points);
    const std::vector<float>& xyz = cloud().coordinates<float>();
    for (std::size_t i = 0; i < points; ++i) {
      const double u = clouds::random_unit(7, i);
      const double r = std::hypot(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]);
      const std::array shapes{1.0, std::pow(factor, u),
                              std::pow(1 - u * (1 - std::pow(factor, -3)), -1.0 / 3),
                              std::min(std::pow(1 + r * r, 5.0 / 6), factor)};
      radii[i] = static_cast<float>(shapes.at(static_cast<int>(spread)));
    }
    // The mean volume of a pair's ball, times the density.
    double neighbours = 0;
    for (std::size_t i = 0; i < points; ++i) {
      const float other = radii[spread == Spread::adapted ? i : (i + 1) % points];
      const double cutoff = detail::RadiusWeights<float>::of(rule).cutoff(radii[i], other);
      neighbours += std::pow(spread == Spread::adapted ? cutoff / radii[i] : cutoff, 3) *
                    (spread == Spread::adapted ? 1 : 4 * clouds::pi / 3);
    }
    for (float& radius : radii) radius *= static_cast<float>(std::cbrt(50 / neighbours));
    return radii;
  }
};

inline std::vector<RadiusWorkload> radius_workloads(std::size_t points,
                                                    std::initializer_list<double> factors) {
  std::vector<RadiusWorkload> all;
  for (const RadiusRule rule : {RadiusRule::gather, RadiusRule::max, RadiusRule::sum}) {
    all.push_back({Spread::equal, 1, rule, points});
    for (const Spread spread : {Spread::mixed, Spread::graded, Spread::adapted})
      for (const double factor : factors) all.push_back({spread, factor, rule, points});
  }
  return all;
}

/// Times `build(points, options, list)`.
template <std::invocable<const Points<float>&, const SearchOptions&, NeighbourList&> Build>
void time_radius_list(benchmark::State& state, Context& context, const RadiusWorkload& workload,
                      const Build& build) {
  const auto radii = upload(context, workload.radii());
  const auto points = workload.cloud().resident(context);
  NeighbourList list;
  measure(state, [&] { build(points, {.radii = Radii{workload.rule, radii}}, list); }, 1);
  state.counters["entries"] = static_cast<double>(list.entries());
  state.counters["ns_per_entry"] =
      1e6 * state.counters["median_ms"] / static_cast<double>(list.entries());
  state.counters["by_tree"] = list.method() == Method::tree ? 1 : 0;
}

}  // namespace kith::benchmarks
