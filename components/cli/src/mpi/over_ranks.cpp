#include "over_ranks.hpp"

#include <algorithm>

#include "gathered_list.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "search_options.hpp"
#include "spread_run.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

const auto find_spread_pairs = []<Precision Real>(const Share<Real>& share,
                                                  const PairsCommand& command) {
  const SearchOptions options = options_for(share.inputs, command);
  if (command.count_only) {
    const auto [counts, milliseconds] = time_search(command.search.repeat, [&] {
      return share.inputs.with_sets([&](const auto&... sets) {
        return count_neighbours(share.context, share.world, sets..., share.ids, options);
      });
    });
    return pair_findings(command, counts.pairs, counts.method, milliseconds);
  }
  const auto [found, milliseconds] = time_search(command.search.repeat, [&] {
    return share.inputs.with_sets([&](const auto&... sets) {
      return find_neighbours(share.context, share.world, sets..., share.ids, options);
    });
  });
  if (command.search.output) {
    write_gathered<Real>(share.context, share.host, found, share.row_ids, options.contents,
                         command.search);
  }
  return pair_findings(command, found.pairs, found.list.method(), milliseconds);
};

const auto find_spread_nearest = []<Precision Real>(const Share<Real>& share,
                                                    const KnnCommand& command) {
  const NearestOptions options = options_for(share.inputs, command);
  const auto timed = time_search(command.search.repeat, [&] {
    return share.inputs.with_sets([&](const auto&... sets) {
      return nearest(share.context, share.world, sets..., share.ids, options);
    });
  });
  if (command.search.output) {
    write_gathered<Real>(share.context, share.host, timed.result, share.row_ids, options.contents,
                         command.search);
  }
  Buffer<KnnTotals> by_row;
  share.world.together(
      [&] { by_row = totals_by_row<Real>(share.context, timed.result.list, command.k); });
  // Summed in the file's order, which gives the bits that one process gets.
  const Buffer<KnnTotals> all = share.collect(by_row);
  KnnTotals totals;
  on_first_rank(share.world, [&] { totals = reduce(share.host, all, KnnTotals{}); });
  return knn_findings(totals, timed.milliseconds);
};

const auto label_spread_points = []<Precision Real>(const Share<Real>& share,
                                                    const GroupsCommand& command) {
  const auto [groups, milliseconds] = time_search(command.search.repeat, [&] {
    return find_groups(share.context, share.world, share.inputs.searched.points, share.ids,
                       options_for(share.inputs, command));
  });
  if (command.search.output) {
    const Buffer<GlobalId> all = share.collect(groups.labels);
    on_first_rank(share.world, [&] {
      std::vector<Index> labels(all.size());  // no_global_group narrows to no_group
      std::ranges::transform(all.view(), labels.begin(),
                             [](GlobalId label) { return static_cast<Index>(label); });
      write_labels(labels, command.search);
    });
  }
  return group_findings(command, groups.count, groups.noise, milliseconds);
};

struct OverRanks {
  const Communicator& world;

  std::string operator()(const PairsCommand& command) const {
    return run_spread_search(world, command, find_spread_pairs);
  }
  std::string operator()(const KnnCommand& command) const {
    return run_spread_search(world, command, find_spread_nearest);
  }
  std::string operator()(const GroupsCommand& command) const {
    return run_spread_search(world, command, label_spread_points);
  }
  std::string operator()(const PrintCommand& command) const { return command.text; }
  std::string operator()(const DevicesCommand& command) const {
    return format_devices(available_devices(), world.device(), command.json);
  }
};

}  // namespace

std::string execute_over(const Communicator& world, const Command& command) {
  return std::visit(OverRanks{world}, command);
}

}  // namespace kith::cli
