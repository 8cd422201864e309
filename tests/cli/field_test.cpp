// Real point files with published or independently computed answers.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "field_answers.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

/// PCL's file has one tag a line. Its lists include the point itself, which ours do not.
Pairs published_pcl_pairs() {
  Pairs pairs;
  std::uint32_t point = 0;
  std::ifstream file(field_file("kdtree_unit_test_results.xml"));
  for (std::string tag; file >> tag;) {
    if (tag.starts_with("<point_")) {
      point = static_cast<std::uint32_t>(std::stoul(tag.substr(tag.find('_') + 1)));
    } else if (tag.starts_with("<nn_")) {
      const auto neighbour = static_cast<std::uint32_t>(std::stoul(tag.substr(tag.find('>') + 1)));
      if (neighbour != point) pairs.emplace_back(point, neighbour);
    }
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// Calls `check(report, answer)` for each row of this search, in each precision that it holds for,
/// on each device. The row's parameter goes with `option`.
void check_rows(const std::string& search, const std::string& command, const std::string& option,
                const std::string& method,
                const std::function<void(const nlohmann::json&, const std::string&)>& check) {
  const std::vector<KnownAnswer> rows = known_answers(search);
  ASSERT_FALSE(rows.empty());
  for (const KnownAnswer& row : rows) {
    Arguments common = arguments_for(row, option);
    common.insert(common.end(), {"--method", method});
    for (const std::string& device : devices()) {
      for (const std::string precision : {"double", "float"}) {
        if (row.precision != "any" && row.precision != precision) continue;
        Arguments arguments = common;
        arguments.insert(arguments.end(), {"--precision", precision, "--device", device});
        SCOPED_TRACE(testing::PrintToString(arguments));
        check(report_of(command, arguments), row.answer);
      }
    }
  }
}

void check_pair_counts(const std::string& search, const std::string& option) {
  for (const std::string method : {"auto", "grid", "tree"}) {
    check_rows(search, "pairs", option, method,
               [&](const nlohmann::json& report, const std::string& answer) {
                 EXPECT_EQ(report.at("pairs").dump(), answer);
                 EXPECT_TRUE(method == "auto" || report.at("method") == method);
               });
  }
}

TEST_F(FieldData, PairCounts) { check_pair_counts("pairs", "--cutoff"); }

TEST_F(FieldData, ContactCounts) { check_pair_counts("contacts", "--radii"); }

TEST_F(FieldData, KnnSums) {
  check_rows("knn_sum", "knn", "-k", "auto",
             [](const nlohmann::json& report, const std::string& answer) {
               // The answers have nine digits.
               EXPECT_NEAR(report.at("knn_sum").get<double>() / std::stod(answer), 1, 1e-8);
             });
}

TEST_F(FieldData, GroupCounts) {
  check_rows("groups", "groups", "--link", "auto",
             [](const nlohmann::json& report, const std::string& answer) {
               EXPECT_EQ(report.at("groups").dump(), answer);
             });
}

TEST_F(FieldData, PclListsEntryByEntry) {
  const Pairs expected = published_pcl_pairs();
  ASSERT_EQ(expected.size(), 2U * 7533);
  for (const std::string& device : devices()) {
    for (const char* precision : {"double", "float"}) {
      Pairs listed = listed_pairs({field_file("sac_plane_test.txt"), "--cutoff", "0.02",
                                   "--precision", precision, "--device", device});
      std::ranges::sort(listed);
      EXPECT_EQ(listed, expected) << precision << " on " << device;
    }
  }
}

TEST_F(FieldData, DefaultPrecisionIsWhatABinaryFileStores) {
  for (const auto& [file, precision] :
       {std::pair{"StanfordBunny.ply", "double"}, std::pair{"cycloidal.ply", "float"},
        std::pair{"TEST-A00_hodfit-small.npy", "float"}, std::pair{"hydrogel.xyz", "double"}}) {
    EXPECT_EQ(pairs_report({field_file(file), "--cutoff", "0"}).at("precision").get<std::string>(),
              precision)
        << file;
  }
}

}  // namespace
}  // namespace kith::test
