// Whole jobs through find_groups, beside counting the same neighbours.
#include "groups.hpp"

#include <kith/neighbours.hpp>

#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

template <Precision Real>
void time_groups(benchmark::State& state, Context& context, const Points<Real>& points,
                 const GroupOptions& options) {
  Index count = 0;
  measure(state, [&] { count = find_groups(context, points, options).count; });
  state.counters["groups"] = count;
  state.counters["peak_per_point"] =
      static_cast<double>(context.pool()->usage().peak) / points.size();
}

template <Precision Real = float>
void add_groups(const std::string& job, const Workload& workload, const GroupOptions& options) {
  add_on_every_target(describe("groups-", job, "/", workload.name()),
                      [=](benchmark::State& state, Context& context) {
                        time_groups(state, context, workload.resident<Real>(context), options);
                      });
}

void add_count(const Workload& workload, double neighbours) {
  add_on_every_target(describe("groups-count-", neighbours, "/", workload.name()),
                      [=](benchmark::State& state, Context& context) {
                        const auto points = workload.resident(context);
                        const SearchOptions options{.cutoff = workload.cutoff_for(neighbours)};
                        measure(state, [&] { (void)count_neighbours(context, points, options); });
                      });
}

void add_variants(const Workload& cube) {
  const auto cell = PeriodicCell::orthorhombic(1, 1, 1);
  for (const double neighbours : {1, 200}) {
    const double link = cube.cutoff_for(neighbours);
    add_groups(describe("periodic-", neighbours), cube, {.link = link, .cell = cell});
    add_groups<double>(describe("double-", neighbours), cube, {.link = link});
  }
  add_groups("dbscan-5-of-4", cube, {.link = cube.cutoff_for(4), .min_points = 5});
  add_groups("dbscan-5-of-200", cube, {.link = cube.cutoff_for(200), .min_points = 5});
  add_groups("dbscan-200-of-200", cube, {.link = cube.cutoff_for(200), .min_points = 200});
  for (const double link : {0.3, 0.6, 2.0})
    add_groups(describe("link-", link), cube, {.link = link});
  add_on_every_target(
      describe("groups-coincident/", cube.points), [=](benchmark::State& state, Context& context) {
        const std::vector<Vec3<float>> same(cube.points, {1, 2, 3});
        time_groups(state, context, upload(context, view_points(same)), {.link = 1});
      });
}

}  // namespace

void add_group_benchmarks() {
  for (const Workload& workload : standard_workloads()) {
    for (const double neighbours : {1, 12, 50, 200})
      add_groups(describe(neighbours), workload, {.link = workload.cutoff_for(neighbours)});
    add_count(workload, 200);
    if (workload == Workload{clouds::Kind::uniform, 1000000}) add_variants(workload);
  }
}

}  // namespace kith::benchmarks
