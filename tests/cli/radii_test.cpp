#include <gmock/gmock.h>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;

constexpr const char* five_spheres =
    "x,y,z,radius\n0,0,0,0.5\n1,0,0,2.5\n3,0,0,0.25\n9,0,0,6.5\n9.75,0,0,0.5\n";

/// For a list that holds each of its pairs once.
void expect_list(const Arguments& search, const Pairs& expected) {
  for (const std::string& device : devices()) {
    for (const char* precision : {"double", "float"}) {
      Arguments arguments = search;
      arguments.insert(arguments.end(), {"--device", device, "--precision", precision});
      SCOPED_TRACE(testing::PrintToString(arguments));
      EXPECT_THAT(listed_pairs(arguments), UnorderedElementsAreArray(expected));
      EXPECT_EQ(pair_count(arguments), expected.size());
      arguments.emplace_back("--count");
      EXPECT_EQ(pair_count(arguments), expected.size());
    }
  }
}

TEST(Radii, EachRuleGivesItsList) {
  const ScratchFolder folder;
  const std::string file = folder.write("spheres.csv", five_spheres);
  expect_list({file, "--radii", "gather"}, {{1, 0}, {1, 2}, {3, 2}, {3, 4}});
  expect_list({file, "--radii", "max", "--half"}, {{0, 1}, {1, 2}, {2, 3}, {3, 4}});
  expect_list({file, "--radii", "sum", "--half"}, {{0, 1}, {1, 2}, {1, 3}, {2, 3}, {3, 4}});
  EXPECT_EQ(pair_count({file, "--radii", "sum"}), 5U);
}

TEST(Radii, QueriesBringTheirOwn) {
  const ScratchFolder folder;
  const std::string file = folder.write("spheres.csv", five_spheres);
  const std::string queries = folder.write("queries.csv", "x,y,z,radius\n4,0,0,1\n");
  expect_list({file, "--queries", queries, "--radii", "gather"}, {{0, 2}});
  expect_list({file, "--queries", queries, "--radii", "max"}, {{0, 2}, {0, 3}});
  expect_list({file, "--queries", queries, "--radii", "sum"}, {{0, 1}, {0, 2}, {0, 3}});
  const std::string bare = folder.write("bare.txt", "0 0 0\n3.5 0 0\n");
  expect_list({bare, "--queries", queries, "--radii", "gather"}, {{0, 1}});
}

TEST(Radii, ComeFromAFourthColumnOrOneCalledRadius) {
  const ScratchFolder folder;
  const std::string wide = folder.write("wide.txt", "1 0 0 0\n2 3 0 0\n0 9 0 0\n");
  expect_list({wide, "--columns", "2,3,4,1", "--radii", "sum", "--half"}, {{0, 1}});
  const std::string discs = folder.write("discs.csv", "x,y,radius\n0,0,2\n3,4,3\n");
  expect_list({discs, "--radii", "sum", "--half"}, {{0, 1}});
  expect_list({folder.write("empty.txt", ""), "--radii", "max"}, {});
}

TEST(Radii, ReachAcrossACellAndAreReported) {
  const ScratchFolder folder;
  const std::string file = folder.write("two.csv", "x,y,z,radius\n0,0,0,0.5\n8,0,0,0.5\n");
  EXPECT_EQ(pair_count({file, "--radii", "sum"}), 0U);
  EXPECT_EQ(pair_count({file, "--radii", "sum", "--cell", "9,9,9"}), 1U);
  EXPECT_EQ(pairs_report({file, "--radii", "max"}).at("radii").get<std::string>(), "max");
  EXPECT_THAT(run_kith({"pairs", file, "--radii", "sum"}).output,
              HasSubstr("radii    sum (within ri + rj)\n"));
}

}  // namespace
}  // namespace kith::test
