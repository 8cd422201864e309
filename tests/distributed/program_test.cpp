// The commands of kith-mpi on real point files with known answers.
#include <nlohmann/json.hpp>

#include "cli/field_answers.hpp"
#include "command_line.hpp"
#include "mpi/over_ranks.hpp"
#include "ranks.hpp"

namespace kith::test {
namespace {

void check_row(const KnownAnswer& row, const char* command, const char* option,
               const std::string& device, const char* precision) {
  const std::vector<std::string> words = arguments_for(row, option);
  std::vector<const char*> arguments{"kith-mpi",     command,       "--json", "--device",
                                     device.c_str(), "--precision", precision};
  for (const std::string& word : words) arguments.push_back(word.c_str());
  const std::string report =
      cli::execute_over(testing::world(), cli::parse_command_line("kith-mpi", arguments));
  if (testing::world().rank() != 0) return;
  const std::string key = row.search == "contacts" ? "pairs" : row.search;
  const double answer = std::stod(row.answer);
  // Sums have nine digits.
  EXPECT_NEAR(nlohmann::json::parse(report).at(key).get<double>(), answer,
              key == "knn_sum" ? 1e-8 * answer : 0)
      << row.file << ' ' << row.search << ' ' << row.parameter << " in " << precision;
}

TEST_F(FieldData, EveryRowOverRanks) {
  for (const auto& [search, command, option] :
       {std::array{"pairs", "pairs", "--cutoff"}, std::array{"contacts", "pairs", "--radii"},
        std::array{"knn_sum", "knn", "-k"}, std::array{"groups", "groups", "--link"}}) {
    const std::vector<KnownAnswer> rows = known_answers(search);
    EXPECT_FALSE(rows.empty());
    for (const KnownAnswer& row : rows) {
      for (const Context& context : testing::rank_contexts()) {
        check_row(row, command, option, context.device().name(), "double");
        if (row.precision == "any")
          check_row(row, command, option, context.device().name(), "float");
      }
    }
  }
}

}  // namespace
}  // namespace kith::test
