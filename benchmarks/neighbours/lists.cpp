// Whole jobs through find_neighbours: binning included, exact rows in the caller's numbering.
#include <kith/neighbours.hpp>

#include "groups/groups.hpp"
#include "steps/steps.hpp"
#include "support/harness.hpp"
#include "support/nanoflann_peer.hpp"
#include "support/spread_radii.hpp"
#include "variants.hpp"

namespace kith::benchmarks {
namespace {

/// Points and rows stay where the search runs.
template <Precision Real>
void resident_list(benchmark::State& state, Context& context, const Workload& workload,
                   const SearchOptions& options) {
  const auto points = workload.resident<Real>(context);
  Offset entries = 0;
  measure(state, [&] { entries = find_neighbours(context, points, options).entries(); });
  const auto count = static_cast<double>(workload.points);
  const double input_and_result =
      count * (3 * sizeof(Real) + sizeof(Offset)) + static_cast<double>(entries * sizeof(Index));
  state.counters["entries"] = static_cast<double>(entries);
  state.counters["scratch_per_point"] =
      (static_cast<double>(context.pool()->usage().peak) - input_and_result) / count;
}

/// From the caller's host array to rows that the host can read.
void round_trip(benchmark::State& state, Context& context, const Workload& workload,
                const SearchOptions& options) {
  const auto points = interleaved_points(workload.coordinates<float>().data(), workload.points);
  Offset entries = 0;
  measure(state,
          [&] { entries = to_host(context, find_neighbours(context, points, options)).entries(); });
  state.counters["entries"] = static_cast<double>(entries);
}

void add_lists(const Workload& workload) {
  const auto add = [&](const std::string& job, auto* run, double neighbours, bool half) {
    const std::string name = describe(job, "-", neighbours, "/", workload.name());
    const SearchOptions options{.cutoff = workload.cutoff_for(neighbours), .half = half};
    add_on_every_target(name, [=](benchmark::State& state, Context& context) {
      run(state, context, workload, options);
    });
#ifdef KITH_HAS_NANOFLANN
    if (run == &resident_list<float> && workload.points <= 1000000)
      add_peer(name, "nanoflann", [=](benchmark::State& state) {
        time_nanoflann_list(state, workload.coordinates<float>(), *options.cutoff, half);
      });
#endif
  };
  add("full", &resident_list<float>, 50, false);
  add("full", &resident_list<float>, 12, false);
  add("half", &resident_list<float>, 50, true);
  if (workload.points > 1000000) return;
  add("full", &resident_list<float>, 200, false);
  add("double", &resident_list<double>, 50, false);
  add("round-trip", &round_trip, 50, false);
}

/// Each method, round the spreads of radii at which the tree overtakes the grid.
void add_choices() {
  constexpr std::array methods{"auto", "grid", "tree"};
  for (const RadiusWorkload& workload : radius_workloads(300000, {2, 3, 5}))
    for (std::size_t method = 0; method < methods.size(); ++method)
      add_on_every_target(
          describe("choice-", workload.name(), "/", methods.at(method)),
          [=](benchmark::State& state, Context& context) {
            time_radius_list(state, context, workload,
                             [&](const auto& points, SearchOptions options, NeighbourList& list) {
                               options.method = static_cast<Method>(method);
                               rebuild(context, list, points, options);
                             });
          });
}

}  // namespace

void add_benchmarks() {
  for (const Workload& workload : standard_workloads()) {
    add_lists(workload);
    add_variants(workload);
  }
  add_choices();
  add_many_systems();
  add_group_benchmarks();
  add_step_benchmarks();
}

}  // namespace kith::benchmarks
