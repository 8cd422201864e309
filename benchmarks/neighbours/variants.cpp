// What cells, contents, radii, filters and many systems add to a list, and searches that store
// none.
#include "variants.hpp"

#include <kith/gridsearch/operators.hpp>
#include <kith/neighbours.hpp>

#include "support/counting_operator.hpp"
#include "support/harness.hpp"

namespace kith::benchmarks {
namespace {

using Body = std::function<void(benchmark::State&, Context&, const Points<float>&, double cutoff)>;

template <class... Filter>
void time_list(benchmark::State& state, Context& context, const Points<float>& points,
               const SearchOptions& options, const Filter&... filter) {
  NeighbourList list;
  measure(state, [&] { rebuild(context, list, points, options, filter...); });
  state.counters["entries"] = static_cast<double>(list.entries());
}

/// The unit cube for the clouds that fill it, and a cube that just holds the others.
PeriodicCell cell_round(const Workload& workload) {
  constexpr std::array sides{1.0, 1.0, 40.0, 2.1};
  const double side = sides.at(static_cast<std::size_t>(workload.kind));
  return PeriodicCell::orthorhombic(side, side, side);
}

void add_callbacks(const std::function<void(const std::string&, const Body&)>& add) {
  add("count-sum",
      [](benchmark::State& state, Context& context, const Points<float>& points, double cutoff) {
        const Grid grid(context, points, {.cutoff = cutoff});
        measure(state, [&] {
          (void)sum_over_neighbours(context, grid, [](const Pair<float>&) { return Index{1}; });
        });
      });
  add("count-operator",
      [](benchmark::State& state, Context& context, const Points<float>& points, double cutoff) {
        const Grid grid(context, points, {.cutoff = cutoff});
        Buffer<Index> counts(context, points.size());
        measure(state, [&] {
          search_insiders_full(context, grid, CountingOperator{counts.data()}, IgnoreCount{});
        });
      });
  add("count-each-pair",
      [](benchmark::State& state, Context& context, const Points<float>& points, double cutoff) {
        const Grid grid(context, points, {.cutoff = cutoff});
        auto counts = upload(context, std::vector<Index>(points.size()));
        measure(state, [&] {
          for_each_pair(context, grid,
                        [count = counts.data()](const Pair<float>& pair) { ++count[pair.i]; });
        });
      });
  add("force-sum", [](benchmark::State& state, Context& context, const Points<float>& points,
                      double cutoff) {
    const Grid grid(context, points, {.cutoff = cutoff});
    const auto spring = [rest = static_cast<float>(cutoff * cutoff)](Index, Index, Vec3<float> d,
                                                                     float squared) {
      return Vec3<float>{(squared - rest) * d[0], (squared - rest) * d[1], (squared - rest) * d[2]};
    };
    measure(state, [&] { (void)sum_over_neighbours(context, grid, spring); });
  });
}

/// `systems` unit cubes of `size` points each.
void time_systems(benchmark::State& state, Context& context, Index systems, Index size,
                  double neighbours) {
  const Workload workload{clouds::Kind::uniform, std::size_t{systems} * size};
  const auto points = workload.resident(context);
  std::vector<Index> starts{0};
  std::vector<PeriodicCell> cells;
  for (Index system = 0; system < systems; ++system) {
    starts.push_back(starts.back() + size);
    cells.push_back(PeriodicCell::orthorhombic(1, 1, 1 + 1e-5 * system));
  }
  SearchOptions options{.cutoff = clouds::radius_for(workload.kind, size, neighbours)};
  if (systems == 1)
    options.cell = cells.front();
  else
    options.systems = Systems{starts, cells};
  time_list(state, context, points, options);
}

}  // namespace

void add_variants(const Workload& workload) {
  double neighbours = 50;
  const auto add = [&](const std::string& job, const Body& body) {
    add_on_every_target(
        describe(job, "-", neighbours, "/", workload.name()),
        [=, cutoff = workload.cutoff_for(neighbours)](benchmark::State& state, Context& context) {
          body(state, context, workload.resident(context), cutoff);
        });
  };
  const auto add_list = [&](const std::string& job, const SearchOptions& options) {
    add(job,
        [=](benchmark::State& state, Context& context, const Points<float>& points, double cutoff) {
          SearchOptions complete = options;
          complete.cutoff = cutoff;
          time_list(state, context, points, complete);
        });
  };
  add_callbacks(add);
  const PeriodicCell cell = cell_round(workload);
  add_list("periodic", {.cell = cell});
  if (workload.kind == clouds::Kind::uniform && workload.points == 1000000) {
    add_list("skewed", {.cell = PeriodicCell{{{{1, 0, 0}, {7, 1, 0}, {-5, 3, 1}}}}});
    add_list("shifts", {.cell = cell, .contents = {.shifts = true}});
    add_list("distances", {.contents = {.distances = true}});
    add_list("by-index", {.contents = {.order = RowOrder::by_index}});
    add_list("by-distance", {.contents = {.order = RowOrder::by_distance}});
    add("radii", [](benchmark::State& state, Context& context, const Points<float>& points,
                    double cutoff) {
      std::vector<float> radii(points.size());
      for (Index i = 0; i < radii.size(); ++i)
        radii[i] = static_cast<float>(cutoff * (0.4 + 0.2 * clouds::random_unit(2, i)));
      time_list(state, context, points, {.radii = Radii{RadiusRule::sum, upload(context, radii)}});
    });
    add("filter",
        [](benchmark::State& state, Context& context, const Points<float>& points, double cutoff) {
          time_list(state, context, points, {.cutoff = cutoff},
                    [](const Pair<float>& pair) { return pair.i % 16 != pair.j % 16; });
        });
  }
  neighbours = 12;
  add_list("periodic", {.cell = cell});
}

void add_many_systems() {
  for (const double neighbours : {12, 50})
    for (const Index systems : {1, 1000})
      add_on_every_target(describe("systems-", neighbours, "/", systems, "x", 100000 / systems),
                          [=](benchmark::State& state, Context& context) {
                            time_systems(state, context, systems, 100000 / systems, neighbours);
                          });
}

}  // namespace kith::benchmarks
