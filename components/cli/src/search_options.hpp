// What each command asks of the library, in one process or over ranks.
#pragma once

#include "kith/neighbours/groups.hpp"
#include "kith/radixtree/points/nearest.hpp"
#include "search_run.hpp"

namespace kith::cli {

template <Precision Real>
SearchOptions options_for(const Resident<Real>& inputs, const PairsCommand& command) {
  SearchOptions options{.cutoff = command.cutoff,
                        .half = command.half,
                        .cell = inputs.cell,
                        .contents = {.shifts = inputs.cell && command.search.output},
                        .method = command.search.method};
  if (command.radii) {
    options.radii = Radii{.rule = *command.radii};
    if (command.search.reading.radii) options.radii->of_points = inputs.searched.radii;
    if (inputs.queries) options.radii->of_queries = inputs.queries->radii;
  }
  return options;
}

template <Precision Real>
NearestOptions options_for(const Resident<Real>& inputs, const KnnCommand& command) {
  return {.k = command.k,
          .within = command.within,
          .cell = inputs.cell,
          .contents = {.shifts = inputs.cell && command.search.output, .distances = true}};
}

template <Precision Real>
GroupOptions options_for(const Resident<Real>& inputs, const GroupsCommand& command) {
  return {.link = command.link, .min_points = command.min_points.value_or(1), .cell = inputs.cell};
}

/// What each row of the `k` nearest adds to the report.
template <Precision Real>
Buffer<KnnTotals> totals_by_row(Context& context, const NeighbourList& list, std::size_t k) {
  Buffer<KnnTotals> totals(context, list.size());
  for_each(context, list.size(),
           [k, rows = list.by_row(list.distances<Real>()), out = totals.data()](Index i) {
             out[i] = {rows[i].empty() ? 0 : rows[i].back(), rows[i].size() < k ? 1U : 0U};
           });
  return totals;
}

}  // namespace kith::cli
