// Trees over points: builds, refits, radius searches and nearest neighbours. Points and results
// stay where the search runs.
#include <kith/radixtree.hpp>

#include "shapes/shapes.hpp"
#include "support/harness.hpp"
#include "support/nanoflann_peer.hpp"
#include "support/spread_radii.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

/// Adds `job/workload`, whose body gets the points in the context's memory.
template <Precision Real = float,
          std::invocable<benchmark::State&, Context&, const Points<Real>&> Body>
void add_job(const std::string& job, const Workload& workload, const Body& body) {
  add_on_every_target(job + "/" + workload.name(), [=](benchmark::State& state, Context& context) {
    body(state, context, workload.resident<Real>(context));
  });
}

void add_builds(const Workload& workload) {
  add_job("build", workload, [](benchmark::State& state, Context& context, const auto& points) {
    measure(state, [&] { const Tree tree(context, points); });
    state.counters["bytes_per_point"] =
        static_cast<double>(context.pool()->usage().peak) / points.size() - 12;
  });
  add_job("refit", workload, [](benchmark::State& state, Context& context, const auto& points) {
    Tree tree(context, points);
    measure(state, [&] { tree.refit(context, points); });
  });
  add_on_every_target("build-with-outlier/" + workload.name(), [=](benchmark::State& state,
                                                                   Context& context) {
    std::vector<float> coordinates = workload.coordinates<float>();
    coordinates.back() = 1e15F;
    const auto points = upload(context, interleaved_points(coordinates.data(), workload.points));
    measure(state, [&] { const Tree tree(context, points); });
  });
#ifdef KITH_HAS_NANOFLANN
  if (workload.points <= 1000000)
    add_peer("build/" + workload.name(), "nanoflann", [=](benchmark::State& state) {
      time_nanoflann_build(state, workload.coordinates<float>());
    });
#endif
}

void add_radius_searches(const Workload& workload) {
  const SearchOptions options{.cutoff = workload.cutoff_for(50)};
  add_job("count-50", workload, [=](benchmark::State& state, Context& context, const auto& points) {
    const Tree tree(context, points);
    Buffer<Index> counts;
    measure(state, [&] {
      counts = sum_over_neighbours(context, TreeSearch(context, tree, options),
                                   [](const Pair<float>&) { return Index{1}; });
    });
    state.counters["entries"] = static_cast<double>(reduce(context, counts, Offset{0}));
  });
  add_job("count-singly-50", workload,
          [=](benchmark::State& state, Context& context, const auto& points) {
            const Tree tree(context, points);
            Buffer<Index> counts(context, tree.size());
            measure(state, [&] {
              for_each(context, tree.size(),
                       [view = tree.view(), out = counts.data(),
                        radius = static_cast<float>(*options.cutoff)](Index slot) {
                         Index count = 0;
                         view.for_each_within(
                             {view.position(slot), radius, RadiusRule::gather, view.index(slot)},
                             [&count](const Pair<float>&) { ++count; });
                         out[view.index(slot)] = count;
                       });
            });
            state.counters["entries"] = static_cast<double>(reduce(context, counts, Offset{0}));
          });
  add_job("full-50", workload, [=](benchmark::State& state, Context& context, const auto& points) {
    NeighbourList list;
    measure(state, [&] { TreeSearch(context, points, options).build_list(context, list); });
  });
}

template <Precision Real = float>
void add_nearest(const std::string& job, const Workload& workload, const NearestOptions& options,
                 const TreeOptions& tree = {}) {
  add_job<Real>(job, workload, [=](benchmark::State& state, Context& context, const auto& points) {
    measure(state, [&] { (void)nearest(context, Tree(context, points, tree), options); }, 1);
  });
}

void add_nearest_searches(const Workload& workload) {
  for (const std::size_t k : {15, 1, 8, 32, 64, 256}) {
    if (k != 15 && workload.points > 1000000) break;
    add_nearest(describe("nearest-", k), workload, {.k = k});
#ifdef KITH_HAS_NANOFLANN
    if (workload.points <= 1000000)
      add_peer(describe("nearest-", k, "/", workload.name()), "nanoflann",
               [=](benchmark::State& state) {
                 time_nanoflann_nearest(state, workload.coordinates<float>(), k);
               });
#endif
  }
  if (workload.points != 1000000) return;
  add_nearest<double>("nearest-double-15", workload, {.k = 15});
  add_nearest("nearest-distances-15", workload, {.k = 15, .contents = {.distances = true}});
  add_nearest("nearest-separations-15", workload, {.k = 15, .contents = {.separations = true}});
  add_nearest("nearest-within-15", workload, {.k = 15, .within = workload.cutoff_for(15)});
  if (workload.kind == clouds::Kind::uniform || workload.kind == clouds::Kind::packing)
    add_nearest("nearest-periodic-15", workload, {.k = 15},
                {.cell = PeriodicCell::orthorhombic(1, 1, 1)});
  add_job(
      "nearest-queries-15", workload,
      [=](benchmark::State& state, Context& context, const auto& points) {
        const auto others = clouds::make<float>(workload.kind, workload.points, 2);
        const auto queries = upload(context, interleaved_points(others.data(), workload.points));
        measure(
            state, [&] { (void)nearest(context, queries, Tree(context, points), {.k = 15}); }, 1);
      });
}

}  // namespace

void add_benchmarks() {
  for (const Workload& workload : standard_workloads()) {
    add_builds(workload);
    add_radius_searches(workload);
    add_nearest_searches(workload);
  }
  for (const RadiusWorkload& workload : radius_workloads(1000000, {100}))
    add_on_every_target("radii-" + workload.name(), [=](benchmark::State& state, Context& context) {
      time_radius_list(state, context, workload,
                       [&](const auto& points, const SearchOptions& options, NeighbourList& list) {
                         TreeSearch(context, points, options).build_list(context, list);
                       });
    });
  add_shape_benchmarks();
}

}  // namespace kith::benchmarks
