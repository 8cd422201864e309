#include <gmock/gmock.h>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

constexpr const char* three_groups = "0 0\n5 0\n1 0\n2 0\n9 0\n6 0\n";

TEST(GroupsCommand, LabelsFriendsOfFriends) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", three_groups);
  for (const std::string& device : devices()) {
    for (const std::string precision : {"float", "double"}) {
      const Arguments arguments{file,          "--link",  "1",        "--device", device,
                                "--precision", precision, "--repeat", "2"};
      EXPECT_EQ(output_of("groups", arguments), "label\n0\n1\n0\n0\n4\n1\n");
      nlohmann::json report = report_of("groups", arguments);
      EXPECT_GT(report.at("search_ms").get<double>(), 0);
      report.erase("search_ms");
      const nlohmann::json expected{{"device", device}, {"dimensions", 2},
                                    {"groups", 3},      {"method", "grid"},
                                    {"points", 6},      {"precision", precision}};
      EXPECT_EQ(report.dump(), expected.dump());
    }
  }
  EXPECT_THAT(output_of("groups", {file, "--link", "1"}, ".npy"), testing::HasSubstr("(6,)"));
  EXPECT_EQ(output_of("groups", {folder.write("empty.txt", ""), "--link", "1"}), "label\n");
}

TEST(GroupsCommand, MarksNoiseAndLinksAcrossTheCell) {
  const ScratchFolder folder;
  const std::string file = folder.write("line.txt", three_groups);
  EXPECT_EQ(output_of("groups", {file, "--link", "1", "--min-points", "3", "--cell", "10,10"}),
            "label\n0\n-1\n0\n0\n0\n-1\n");
  EXPECT_THAT(run_kith({"groups", file, "--link", "1", "--min-points", "3"}).output,
              testing::HasSubstr("groups   1\nnoise    3\n"));
}

TEST(GroupsCommand, SaysThatItCannotUseTheTree) {
  const Outcome outcome = run_kith({"groups", KITH_SAMPLE, "--link", "1", "--method", "tree"});
  EXPECT_THAT(outcome.output, testing::HasSubstr("(grid, on "));
  EXPECT_THAT(outcome.errors, testing::HasSubstr("note: --method tree is not used"));
}

}  // namespace
}  // namespace kith::test
