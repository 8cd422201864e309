#include "kith/neighbours/find_neighbours.hpp"
#include "search_options.hpp"
#include "searches.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

const auto find_pairs = []<Precision Real>(Context& context, const Resident<Real>& inputs,
                                           const PairsCommand& command) {
  const SearchOptions options = options_for(inputs, command);
  if (command.count_only) {
    const auto [counts, milliseconds] = time_search(command.search.repeat, [&] {
      return inputs.with_sets(
          [&](const auto&... sets) { return count_neighbours(context, sets..., options); });
    });
    return pair_findings(command, counts.pairs(), counts.method, milliseconds);
  }
  auto [list, milliseconds] = time_search(command.search.repeat, [&] {
    return inputs.with_sets(
        [&](const auto&... sets) { return find_neighbours(context, sets..., options); });
  });
  Findings findings = pair_findings(command, list.pairs(), list.method(), milliseconds);
  if (command.search.output) {
    write_list<Real>(to_host(context, std::move(list)), options.contents, command.search);
  }
  return findings;
};

}  // namespace

std::string execute(const PairsCommand& command) { return run_search(command, find_pairs); }

}  // namespace kith::cli
