#include "sweep/jobs.hpp"

#include <kith/neighbours.hpp>

#include "support/nanoflann_peer.hpp"

namespace kith::benchmarks {
namespace {

/// Times a first call, and then warm ones: three or 50 ms of them, but no more once they have taken
/// a second. Google Benchmark would reach its own count by starting again, with a new context.
void measure_briefly(benchmark::State& state, const std::function<void()>& work) {
  const Seconds first = time_call(work);
  state.counters["first_ms"] = 1e3 * first.wall;
  state.counters["first_thread_ms"] = 1e3 * first.thread;
  std::vector<Seconds> calls;
  for (double spent = 0; spent < (calls.size() < 3 ? 1.0 : 0.05) && calls.size() < 1000;)
    spent += calls.emplace_back(time_call(work)).wall;
  report_medians(state, calls);
  while (state.KeepRunning()) state.SetIterationTime(1e-3 * state.counters["median_ms"]);
}

struct Result {
  Offset entries;  // of the list that is stored or counted; otherwise the points
  std::size_t bytes;
};

Result result_of(const NeighbourList& list) {
  return {list.entries(), list.entries() * sizeof(Index) + list.size() * sizeof(Offset)};
}

template <Precision Real>
Result run(Context& context, const Points<Real>& points, Job job, const SearchOptions& options) {
  const Result index_each{points.size(), points.size() * sizeof(Index)};
  switch (job.operation) {
    case Operation::full:
    case Operation::half: return result_of(find_neighbours(context, points, options));
    case Operation::count:
      return {count_neighbours(context, points, options).total, index_each.bytes};
    case Operation::groups:
      (void)find_groups(context, points, {.link = options.cutoff, .cell = options.cell});
      break;
    case Operation::nearest:
      return result_of(nearest(
          context, points, {.k = static_cast<std::size_t>(job.neighbours), .cell = options.cell}));
    case Operation::build: (void)Tree(context, points, {.cell = options.cell}); break;
  }
  return index_each;
}

template <Precision Real>
void time_on(benchmark::State& state, Context& context, const std::vector<Real>& coordinates,
             const Cloud& cloud, Job job, const SearchOptions& options) {
  const auto points =
      upload(context, interleaved_points(coordinates.data(), cloud.points, cloud.dimensions));
  Result result{};
  measure_briefly(state, [&] { result = run(context, points, job, options); });
  state.counters["entries"] = static_cast<double>(result.entries);
  state.counters["bytes"] = static_cast<double>(coordinates.size() * sizeof(Real) + result.bytes);
  state.counters["peak_bytes"] = static_cast<double>(context.pool()->usage().peak);
}

}  // namespace

std::string Job::name() const {
  constexpr std::array names{"full", "half", "count", "groups", "nearest", "build"};
  const std::string name = names.at(static_cast<std::size_t>(operation));
  return operation == Operation::build ? name : describe(name, "-", neighbours);
}

std::string name_of(Form form) {
  constexpr std::array names{"plain", "double", "periodic"};
  return names.at(static_cast<std::size_t>(form));
}

void time_job(benchmark::State& state, Context& context, const Cloud& cloud, Job job, Form form) {
  SearchOptions options{.half = job.operation == Operation::half};
  if (job.operation != Operation::nearest && job.operation != Operation::build)
    options.cutoff = cloud.cutoff_for(job.neighbours);
  if (form == Form::periodic)
    options.cell =
        cloud.dimensions == 2 ? PeriodicCell::rectangle(1, 1) : PeriodicCell::orthorhombic(1, 1, 1);
  const std::vector<float>& floats = cloud.coordinates();
  try {
    if (form == Form::twice)
      time_on(state, context, std::vector<double>(floats.begin(), floats.end()), cloud, job,
              options);
    else
      time_on(state, context, floats, cloud, job, options);
  } catch (const OutOfMemory& error) {
    state.SkipWithError(error.what());
  }
}

void time_copy(benchmark::State& state, Context& context, std::size_t bytes) {
  Buffer<Index> from(context, bytes / sizeof(Index));
  Buffer<Index> to(context, from.size());
  fill(context, from, 1);
  measure_briefly(state, [&] { copy(context, from, to); });
  state.counters["bytes"] = static_cast<double>(2 * bytes);
}

void add_nanoflann([[maybe_unused]] const std::string& name, [[maybe_unused]] const Cloud& cloud,
                   [[maybe_unused]] Job job) {
#ifdef KITH_HAS_NANOFLANN
  using enum Operation;
  if (cloud.dimensions != 3 ||
      (job.operation != full && job.operation != nearest && job.operation != build))
    return;
  // On a large cloud one call takes seconds.
  const auto calls = std::clamp<std::size_t>(100000 / cloud.points, 1, 25);
  add_peer(name, "nanoflann", [=](benchmark::State& state) {
    if (job.operation == build)
      time_nanoflann_build(state, cloud.coordinates());
    else if (job.operation == nearest)
      time_nanoflann_nearest(state, cloud.coordinates(), job.neighbours);
    else
      time_nanoflann_list(state, cloud.coordinates(), cloud.cutoff_for(job.neighbours), false);
  })->Iterations(static_cast<benchmark::IterationCount>(calls));
#endif
}

}  // namespace kith::benchmarks
