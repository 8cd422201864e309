#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/neighbours/nearest.hpp"
#include "search_run.hpp"
#include "searches.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

template <Precision Real>
KnnTotals totals_of(Context& context, const NeighbourList& list, std::size_t k) {
  const auto of_row = [k, rows = list.by_row(list.distances<Real>())](std::size_t i) {
    const auto row = rows[static_cast<Index>(i)];
    return KnnTotals{row.empty() ? 0 : row.back(), row.size() < k ? 1U : 0U};
  };
  return transform_reduce(context, list.size(), KnnTotals{}, of_row, std::plus<KnnTotals>{});
}

const auto find_nearest = []<Precision Real>(Context& context, const Resident<Real>& inputs,
                                             const KnnCommand& command) {
  const NearestOptions options{
      .k = command.k,
      .within = command.within,
      .cell = inputs.cell,
      .contents = {.shifts = inputs.cell && command.search.output, .distances = true}};
  auto [list, milliseconds] = time_search(command.search.repeat, [&] {
    return inputs.with_sets(
        [&](const auto&... sets) { return nearest(context, sets..., options); });
  });
  Findings findings = knn_findings(totals_of<Real>(context, list, command.k), milliseconds);
  if (command.search.output) {
    write_list<Real>(to_host(context, std::move(list)), options.contents, command.search);
  }
  return findings;
};

}  // namespace

std::string execute(const KnnCommand& command) { return run_search(command, find_nearest); }

}  // namespace kith::cli
