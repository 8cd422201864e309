#include "kith/neighbours/groups.hpp"
#include "search_options.hpp"
#include "searches.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

const auto label_points = []<Precision Real>(Context& context, const Resident<Real>& inputs,
                                             const GroupsCommand& command) {
  const GroupOptions options = options_for(inputs, command);
  const auto [groups, milliseconds] = time_search(
      command.search.repeat, [&] { return find_groups(context, inputs.searched.points, options); });
  if (command.search.output) write_labels(download(groups.labels), command.search);
  return group_findings(command, groups.count, groups.noise, milliseconds);
};

}  // namespace

std::string execute(const GroupsCommand& command) { return run_search(command, label_points); }

}  // namespace kith::cli
