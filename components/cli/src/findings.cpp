#include "findings.hpp"

namespace kith::cli {

Findings pair_findings(const PairsCommand& command, Offset pairs, Method method, double search_ms) {
  return {{{"pairs", pairs}}, method, search_ms, command.radii};
}

Findings knn_findings(KnnTotals totals, double search_ms) {
  Findings findings{{{"knn_sum", totals.last_distances}}, Method::tree, search_ms};
  if (totals.short_rows > 0) findings.answers.push_back({"short_rows", totals.short_rows});
  return findings;
}

Findings group_findings(const GroupsCommand& command, Offset groups, Offset noise,
                        double search_ms) {
  Findings findings{{{"groups", groups}}, Method::grid, search_ms};
  if (command.min_points) findings.answers.push_back({"noise", noise});
  return findings;
}

std::string name_of(Method method) { return method == Method::tree ? "tree" : "grid"; }

std::vector<std::string> notes_on(const Findings& findings, const CommonOptions& options) {
  if (options.method == Method::automatic || options.method == findings.method) return {};
  return {"--method " + name_of(options.method) + " is not used: this search always uses the " +
          name_of(findings.method)};
}

}  // namespace kith::cli
