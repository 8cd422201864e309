#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;

constexpr const char* four_on_a_line = "0 0 0\n1 0 0\n2 0 0\n9 0 0\n";

/// The full list of the sample, by comparing all pairs.
Pairs sample_pairs(double cutoff) {
  std::ifstream file(KITH_SAMPLE);
  std::string word;
  std::getline(std::getline(file, word), word);
  std::vector<std::array<double, 3>> points;
  for (std::array<double, 3> p{}; file >> word >> p[0] >> p[1] >> p[2];) points.push_back(p);
  Pairs pairs;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    for (std::uint32_t j = 0; j < points.size(); ++j) {
      const auto along = [&](int axis) { return points[i].at(axis) - points[j].at(axis); };
      if (i != j && std::hypot(along(0), along(1), along(2)) <= cutoff) pairs.emplace_back(i, j);
    }
  }
  return pairs;
}

TEST(Devices, ListsTheHostFirst) {
  ASSERT_FALSE(devices().empty());
  EXPECT_EQ(devices().front(), "host");
  const Outcome outcome = run_kith({"devices"});
  EXPECT_THAT(outcome.output, testing::StartsWith("host "));
  EXPECT_THAT(outcome.output, HasSubstr("(default)"));
}

TEST(Help, GoesToStandardOutput) {
  const Outcome outcome = run_kith({"pairs", "--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, HasSubstr("--cutoff"));
  EXPECT_THAT(run_kith({"--version"}).output, testing::StartsWith("kith "));
}

TEST(Pairs, TheSampleGivesTheSameListOnEveryDevice) {
  const Pairs on_host = listed_pairs({KITH_SAMPLE, "--cutoff", "4.5", "--device", "host"});
  for (const std::string& device : devices()) {
    EXPECT_EQ(listed_pairs({KITH_SAMPLE, "--cutoff", "4.5", "--device", device}), on_host);
  }
  EXPECT_TRUE(std::ranges::is_sorted(on_host, {}, &Pairs::value_type::first));
  Pairs sorted = on_host;
  std::ranges::sort(sorted);
  EXPECT_FALSE(sorted.empty());
  EXPECT_EQ(sorted, sample_pairs(4.5));
}

TEST(Pairs, ReportsAsJsonOrForAPerson) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", four_on_a_line);
  for (const std::string& device : devices()) {
    nlohmann::json report = pairs_report(
        {file, "--cutoff", "1", "--device", device, "--method", "grid", "--repeat", "3"});
    EXPECT_GT(report.at("search_ms").get<double>(), 0);
    report.erase("search_ms");
    EXPECT_EQ(report.dump(), R"({"device":")" + device +
                                 R"(","dimensions":3,"method":"grid","pairs":2,"points":4,)"
                                 R"("precision":"double"})");
  }
  const Outcome outcome = run_kith({"pairs", file, "--cutoff", "1"});
  EXPECT_THAT(outcome.output, HasSubstr("points   4 (3-D, double)\npairs    2\n"));
  EXPECT_EQ(outcome.errors, "");
}

TEST(Pairs, EachMethodGivesTheSamePairsAndIsNamed) {
  const Pairs expected = sample_pairs(4.5);
  for (const std::string method : {"grid", "tree"}) {
    Arguments arguments{KITH_SAMPLE, "--cutoff", "4.5", "--method", method};
    Pairs listed = listed_pairs(arguments);
    std::ranges::sort(listed);
    EXPECT_EQ(listed, expected) << method;
    EXPECT_EQ(pairs_report(arguments).at("method").get<std::string>(), method);
    arguments.emplace_back("--count");
    EXPECT_EQ(pairs_report(arguments).at("method").get<std::string>(), method);
  }
  // Each method has an order of its own within rows, which shows the one that ran.
  const std::string chosen = pairs_report({KITH_SAMPLE, "--cutoff", "4.5"}).at("method");
  EXPECT_EQ(listed_pairs({KITH_SAMPLE, "--cutoff", "4.5"}),
            listed_pairs({KITH_SAMPLE, "--cutoff", "4.5", "--method", chosen}));
}

TEST(Pairs, HalfListsAndCountsReportTheSameUnorderedPairs) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", four_on_a_line);
  for (const std::string& device : devices()) {
    EXPECT_EQ(pair_count({file, "--cutoff", "2", "--device", device, "--half"}), 3U);
    EXPECT_EQ(pair_count({file, "--cutoff", "2", "--device", device, "--count"}), 3U);
    EXPECT_EQ(pair_count({file, "--cutoff", "2", "--device", device, "--half", "--count"}), 3U);
    EXPECT_THAT(listed_pairs({file, "--cutoff", "2", "--device", device, "--half"}),
                UnorderedElementsAreArray(Pairs{{0, 1}, {0, 2}, {1, 2}}));
  }
}

TEST(Pairs, QueriesGiveADirectedList) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", four_on_a_line);
  const std::string queries = folder.write("queries.csv", "7,9,0,0\n8,0.5,0,0\n");
  for (const std::string& device : devices()) {
    Arguments arguments{file, "--cutoff", "1", "--device", device};
    arguments.insert(arguments.end(), {"--queries", queries, "--query-columns", "2,3,4"});
    EXPECT_THAT(listed_pairs(arguments), UnorderedElementsAreArray(Pairs{{0, 3}, {1, 0}, {1, 1}}));
    EXPECT_EQ(pair_count(arguments), 3U);
    arguments.emplace_back("--count");
    EXPECT_EQ(pair_count(arguments), 3U);
  }
}

TEST(Pairs, SearchesTwoDimensionsAndEmptyFiles) {
  const ScratchFolder folder;
  const std::string flat = folder.write("flat.txt", "0 0\n3 4\n");
  const std::string empty = folder.write("empty.txt", "");
  for (const std::string& device : devices()) {
    EXPECT_EQ(pair_count({flat, "--cutoff", "5", "--device", device}), 1U);
    EXPECT_EQ(listed_pairs({empty, "--cutoff", "5", "--device", device}), Pairs{});
    EXPECT_EQ(pair_count({empty, "--queries", flat, "--cutoff", "5", "--device", device}), 0U);
    EXPECT_EQ(pair_count({flat, "--queries", empty, "--cutoff", "5", "--device", device}), 0U);
  }
}

TEST(Pairs, PrecisionDecidesWhatIsRead) {
  const ScratchFolder folder;
  const std::string file = folder.write("far.txt", "16777216 0\n16777216.9 0\n");
  EXPECT_EQ(pair_count({file, "--cutoff", "0.5"}), 0U);
  EXPECT_EQ(pair_count({file, "--cutoff", "0.5", "--precision", "float"}), 1U);
}

TEST(Pairs, ChoosesFramesAndColumns) {
  const ScratchFolder folder;
  const std::string file =
      folder.write("two.xyz", "2\n\nC 0 0 0\nC 0 0 5\n2\n\nC 0 0 0\nC 0 0 1\n");
  EXPECT_EQ(pair_count({file, "--cutoff", "1"}), 0U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--frame", "1"}), 1U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--columns", "2,3"}), 1U);
  EXPECT_THAT(run_kith({"pairs", file, "--cutoff", "1"}).errors, HasSubstr("first of 2 frames"));
}

TEST(Pairs, WritesNpy) {
  const ScratchFolder folder;
  const std::string output = folder.path("pairs.npy");
  pairs_report(
      {folder.write("line.txt", four_on_a_line), "--cutoff", "1", "--half", "--output", output});
  EXPECT_THAT(contents_of(output), HasSubstr("'shape': (2, 2)"));
  EXPECT_EQ(contents_of(output).substr(128), std::string("\0\0\0\0\1\0\0\0\1\0\0\0\2\0\0\0", 16));
}

}  // namespace
}  // namespace kith::test
