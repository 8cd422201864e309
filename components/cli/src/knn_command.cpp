#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/neighbours/nearest.hpp"
#include "search_options.hpp"
#include "searches.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

const auto find_nearest = []<Precision Real>(Context& context, const Resident<Real>& inputs,
                                             const KnnCommand& command) {
  const NearestOptions options = options_for(inputs, command);
  auto [list, milliseconds] = time_search(command.search.repeat, [&] {
    return inputs.with_sets(
        [&](const auto&... sets) { return nearest(context, sets..., options); });
  });
  const KnnTotals totals =
      reduce(context, totals_by_row<Real>(context, list, command.k), KnnTotals{});
  Findings findings = knn_findings(totals, milliseconds);
  if (command.search.output) {
    write_list<Real>(to_host(context, std::move(list)), options.contents, command.search);
  }
  return findings;
};

}  // namespace

std::string execute(const KnnCommand& command) { return run_search(command, find_nearest); }

}  // namespace kith::cli
