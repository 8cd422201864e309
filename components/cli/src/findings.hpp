// What each search found, under the names that it is reported by.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "commands.hpp"

namespace kith::cli {

/// `name` is its key in the JSON object.
struct Answer {
  std::string name;
  std::variant<std::uint64_t, double> value;
};

struct Findings {
  std::vector<Answer> answers;
  Method method;  ///< the one that ran
  double search_ms;
  std::optional<RadiusRule> radii = {};
};

struct KnnTotals {
  double last_distances = 0;
  Offset short_rows = 0;

  KnnTotals operator+(const KnnTotals& other) const {
    return {last_distances + other.last_distances, short_rows + other.short_rows};
  }
};

Findings pair_findings(const PairsCommand& command, Offset pairs, Method method, double search_ms);
Findings knn_findings(KnnTotals totals, double search_ms);
Findings group_findings(const GroupsCommand& command, Offset groups, Offset noise,
                        double search_ms);

/// "grid" or "tree".
std::string name_of(Method method);

/// What the search did otherwise than it was asked to.
std::vector<std::string> notes_on(const Findings& findings, const CommonOptions& options);

}  // namespace kith::cli
