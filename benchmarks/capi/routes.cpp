// Each job through C++, C and Fortran in turn, on arrays that stay where it runs. The time is that
// of C++, and the counters are the other routes' median ratios to it.
#include <kith/capi.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <kith/neighbours.hpp>
#include <kith/sorting/radix_sort.hpp>
#include <random>

#include "support/harness.hpp"
#include "support/median.hpp"
#include "support/workload.hpp"

extern "C" {
void open_route(int first, int place, int device, int threads);
void close_route(int first);
void run_route(int first, int job, int n, int width, float range, const float* x, float* keys,
               kith::Index* numbers, kith::Index* table);
}

namespace kith::benchmarks {
namespace {

/// C++ has no padded form, so that job is compared with the packed list.
enum class Job { list, padded, step, nearest, groups, sort };
constexpr std::array job_names{"list", "padded", "step", "nearest", "groups", "sort"};

struct Task {
  Job job;
  int count;
  int width;
  float range;
  Buffer<float> x, keys;
  Buffer<Index> numbers, table;
};

void check(kith_status status) {
  if (status != KITH_OK) throw std::runtime_error(kith_message());
}

void run_in_cpp(Context& context, Task& task, NeighbourList& list, VerletList<float>& steps) {
  const auto points = interleaved_points(task.x.data(), task.count, 3, context.device());
  switch (task.job) {
    case Job::list:
    case Job::padded: rebuild(context, list, points, {.cutoff = task.range}); break;
    case Job::step: steps.update(context, points, {{.cutoff = task.range}, task.range / 8}); break;
    case Job::nearest: list = nearest(context, points, {.k = 15}); break;
    case Job::groups: static_cast<void>(find_groups(context, points, {.link = task.range})); break;
    case Job::sort: sort_by_key(context, task.keys, task.numbers); break;
  }
}

void run_in_c(kith_context* context, Task& task, kith_list* list) {
  const kith_points points{
      .x = task.x.data(), .count = task.count, .type = KITH_FLOAT, .memory = KITH_DEVICE};
  const kith_search search{.cutoff = task.range};
  const kith_nearest nearest{.k = 15};
  const kith_grouping grouping{.link = task.range};
  const kith_keyed keyed{task.keys.data(), task.numbers.data(), task.count, 4, KITH_FLOAT, 0,
                         KITH_DEVICE};
  auto* const numbers = reinterpret_cast<int32_t*>(task.numbers.data());
  const kith_padded padded{
      task.count, task.width, numbers, reinterpret_cast<int32_t*>(task.table.data()),
      nullptr,    nullptr,    0,       KITH_ROW_BY_ROW,
      KITH_DEVICE};
  switch (task.job) {
    case Job::list:
    case Job::padded: check(kith_find_neighbours(list, &points, nullptr, &search)); break;
    case Job::step:
      check(kith_update_neighbours(list, &points, &search, task.range / 8, 0, nullptr));
      break;
    case Job::nearest: check(kith_find_nearest(list, &points, nullptr, &nearest)); break;
    case Job::groups:
      check(kith_find_groups(context, &points, &grouping, numbers, nullptr, nullptr));
      return;
    case Job::sort: check(kith_sort_by_key(context, &keyed)); return;
  }
  kith_arrays arrays;
  check(task.job == Job::padded ? kith_export_list(list, &padded, nullptr)
                                : kith_get_arrays(list, KITH_DEVICE, &arrays));
}

/// One core is timed by the CPU's clock, which other programs disturb less.
double seconds_now(const Context& context) {
  if (context.is_host() && context.threads() == 1)
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Route {
  std::string name;
  std::function<void()> run;
  std::vector<double> seconds = {};
};

void time_in_turn(benchmark::State& state, const Context& context, std::vector<Route> routes,
                  const std::function<void()>& prepare) {
  const auto time = [&](const Route& route) {
    prepare();
    const double start = seconds_now(context);
    route.run();
    return seconds_now(context) - start;
  };
  for (int warm_up = 0; warm_up < 2; ++warm_up) std::ranges::for_each(routes, time);
  // The order varies, since a route's time depends on which one ran before it.
  std::vector<Route*> order;
  order.reserve(routes.size());
  for (Route& route : routes) order.push_back(&route);
  std::mt19937 random;
  while (state.KeepRunning()) {
    std::ranges::shuffle(order, random);
    for (Route* route : order) route->seconds.push_back(time(*route));
    state.SetIterationTime(routes[0].seconds.back());
  }
  state.counters["median_ms"] = 1e3 * median(routes[0].seconds);
  for (Route& route : std::span(routes).subspan(1)) {
    std::ranges::transform(route.seconds, routes[0].seconds, route.seconds.begin(), std::divides{});
    state.counters[route.name] = median(route.seconds);
  }
}

void compare_routes(benchmark::State& state, Context& context, Job job, const Workload& workload) {
  const std::size_t count = workload.points;
  const int width = job == Job::padded ? 100 : 0;
  Task task{job,
            static_cast<int>(count),
            width,
            static_cast<float>(workload.cutoff_for(job == Job::groups ? 1 : 50)),
            upload(context, workload.coordinates<float>()),
            {context, count},
            {context, count},
            {context, count * width}};
  fill(context, task.numbers, 0);
  const kith_context_options options{context.is_host() ? KITH_ON_HOST : KITH_ON_DEVICE,
                                     context.device().id(), context.threads()};
  NeighbourList list;
  VerletList<float> steps;
  kith_context* c_context = nullptr;
  kith_list* c_list = nullptr;
  check(kith_create_context(&options, &c_context));
  check(kith_create_list(c_context, &c_list));
  std::vector<Route> routes{{"cpp", [&] { run_in_cpp(context, task, list, steps); }}};
  routes.push_back({"c", [&] { run_in_c(c_context, task, c_list); }});
#ifdef KITH_HAS_FORTRAN
  for (const int first : {0, 1}) {
    open_route(first, options.place, options.device, options.threads);
    routes.push_back({first == 1 ? "fortran" : "fortran_from_0", [&task, first] {
                        run_route(first, static_cast<int>(task.job), task.count, task.width,
                                  task.range, task.x.data(), task.keys.data(), task.numbers.data(),
                                  task.table.data());
                      }});
  }
#endif
  time_in_turn(state, context, routes, [&] {
    if (job == Job::sort) copy(context, task.x.view().slice(0, count), task.keys);
  });
#ifdef KITH_HAS_FORTRAN
  for (const int first : {0, 1}) close_route(first);
#endif
  kith_destroy_list(c_list);
  kith_destroy_context(c_context);
}

}  // namespace

void add_benchmarks() {
  for (const std::size_t count : {10000, 1000000}) {
    const Workload workload{clouds::Kind::uniform, count};
    for (std::size_t job = 0; job < job_names.size(); ++job)
      add_on_every_target(describe(job_names[job], "/", workload.name()),
                          [=](benchmark::State& state, Context& context) {
                            compare_routes(state, context, static_cast<Job>(job), workload);
                          });
  }
}

}  // namespace kith::benchmarks
