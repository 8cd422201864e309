// Verlet lists and several sets, on uniform points that are in spatial order as a simulation's are.
#include "steps.hpp"

#include <kith/morton.hpp>
#include <kith/neighbours.hpp>
#include <numeric>

#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

constexpr PeriodicCell unit_cube = PeriodicCell::orthorhombic(1, 1, 1);
/// As a share of the cutoff: that of a Lennard-Jones liquid.
constexpr double skin_share = 0.12;

struct Scene {
  Buffer<Vec3<float>> points;
  VerletOptions options;
  VerletList<float> list = {};
};

Buffer<Vec3<float>> ordered_points(Context& context, const Workload& workload) {
  const auto coordinates = view_of(workload.coordinates<float>());
  auto points = upload(context, detail::view_as<const Vec3<float>>(coordinates));
  reorder(context, spatial_order(context, points), points);
  return points;
}

Vec3<float> spring(const Pair<float>& pair) {
  const Vec3<float>& d = pair.separation;
  return {pair.squared_distance * d[0], pair.squared_distance * d[1], pair.squared_distance * d[2]};
}

void time_step(benchmark::State& state, Context& context, Scene& scene) {
  measure(state, [&] { scene.list.update(context, scene.points, scene.options); });
  if (scene.list.builds() != 1) state.SkipWithError("the list was rebuilt");
}

void time_rebuild(benchmark::State& state, Context& context, Scene& scene) {
  measure(state, [&] { scene.list.rebuild(context, scene.points, scene.options); });
}

/// A rebuild, its map, and a vector carried over for each entry.
template <bool reordered>
void time_history(benchmark::State& state, Context& context, Scene& scene) {
  std::vector<std::uint64_t> numbers(scene.points.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  auto ids = upload(context, numbers);
  const auto reversal = upload(context, std::vector<Index>(numbers.rbegin(), numbers.rend()));
  scene.options.search.half = scene.options.history = true;
  scene.options.ids = ids;
  PairHistory<Vec3<float>, NegateOnSwap> slips;
  measure(
      state,
      [&] {
        scene.list.rebuild(context, scene.points, scene.options);
        slips.follow(context, scene.list);
      },
      2,
      [&] {
        if (reordered) reorder(context, reversal, scene.points, ids);
      });
}

void time_half_rebuild(benchmark::State& state, Context& context, Scene& scene) {
  scene.options.search.half = true;
  time_rebuild(state, context, scene);
}

void time_forces(benchmark::State& state, Context& context, Scene& scene) {
  measure(state, [&] {
    (void)sum_over_neighbours(context, scene.list,
                              [](const Pair<float>& pair) { return spring(pair); });
  });
}

/// What a step costs without a list.
void time_grid_forces(benchmark::State& state, Context& context, Scene& scene) {
  measure(state, [&] {
    (void)sum_over_neighbours(context, Grid(context, scene.points, scene.options.search),
                              [](const Pair<float>& pair) { return spring(pair); });
  });
}

/// The first tenth of the points are a fluid, which moves among the rest.
template <bool wall_is_static>
void time_sets(benchmark::State& state, Context& context, Scene& scene) {
  const std::size_t moving = scene.points.size() / 10;
  const auto fluid = scene.points.view().slice(0, moving);
  const auto wall = scene.points.view().slice(moving, scene.points.size() - moving);
  SetSearch<float> search({{0, 0}, {0, 1}},
                          {.cutoff = scene.options.search.cutoff, .cell = unit_cube});
  search.place(context, 1, wall);
  measure(state, [&] {
    if (!wall_is_static) search.place(context, 1, wall);
    search.place(context, 0, fluid);
    search.update(context);
  });
  state.counters["times_indexed"] = static_cast<double>(search.times_indexed(1));
}

void add_jobs(const Workload& workload, double neighbours) {
  const auto add = [&](const std::string& job, auto* run) {
    add_on_every_target(
        describe(job, "-", neighbours, "/", workload.name()),
        [=, cutoff = workload.cutoff_for(neighbours)](benchmark::State& state, Context& context) {
          Scene scene{ordered_points(context, workload),
                      {{.cutoff = cutoff, .cell = unit_cube}, skin_share * cutoff}};
          scene.list.rebuild(context, scene.points, scene.options);
          run(state, context, scene);
        });
  };
  add("verlet-step", &time_step);
  add("verlet-rebuild", &time_rebuild);
  add("verlet-forces", &time_forces);
  add("verlet-none", &time_grid_forces);
  add("verlet-half", &time_half_rebuild);
  add("verlet-history", &time_history<false>);
  add("verlet-reordered", &time_history<true>);
  add("sets-static", &time_sets<true>);
  add("sets-moving", &time_sets<false>);
}

}  // namespace

void add_step_benchmarks() {
  for (const std::size_t points : {10000, 1000000})
    for (const double neighbours : {12, 50}) add_jobs({clouds::Kind::uniform, points}, neighbours);
}

}  // namespace kith::benchmarks
