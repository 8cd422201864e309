// Counting operators over a cell list. The build is timed apart.
#include <kith/gridsearch/operators.hpp>

#include "support/counting_operator.hpp"
#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

struct OnlyCountPairs {
  void operate(Index, Index) const {}
};

enum class Job { build, full, half };

template <Precision Real>
void run(benchmark::State& state, Context& context, const Workload& workload, Job job) {
  const double cutoff = workload.cutoff_for(50);
  const auto points = workload.resident<Real>(context);
  const CellGrid grid = grid_around(context, points, cutoff);
  const CellList cells(context, grid, points);
  Buffer<Index> counts(context, points.size());
  Offset pairs = 0;
  measure(state, [&] {
    if (job == Job::build) CellList(context, grid, points);
    if (job == Job::full)
      pairs = search_insiders_full(context, cells, cutoff, CountingOperator{counts.data()});
    if (job == Job::half) pairs = search_insiders_half(context, cells, cutoff, OnlyCountPairs{});
  });
  if (job != Job::build) state.counters["entries"] = static_cast<double>(pairs);
}

}  // namespace

void add_benchmarks() {
  for (const Workload& workload : standard_workloads()) {
    if (workload.kind != clouds::Kind::uniform && workload.kind != clouds::Kind::packing) continue;
    const auto add = [&](const std::string& name, auto* timed, Job job) {
      add_on_every_target(
          describe("operator-", name, "-50/", workload.name()),
          [=](benchmark::State& state, Context& context) { timed(state, context, workload, job); });
    };
    add("full", &run<float>, Job::full);
    add("half", &run<float>, Job::half);
    add("build", &run<float>, Job::build);
    if (workload.points <= 1000000) add("double", &run<double>, Job::full);
  }
}

}  // namespace kith::benchmarks
