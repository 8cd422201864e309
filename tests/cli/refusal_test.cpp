#include <gmock/gmock.h>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

void expect_refusal(const Arguments& arguments, int status, const std::string& cause) {
  SCOPED_TRACE(testing::PrintToString(arguments));
  const Outcome outcome = run_kith(arguments);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.output, "");
  EXPECT_THAT(outcome.errors, testing::HasSubstr(cause));
}

Arguments pairs_of(const std::string& file, Arguments options = {}) {
  options.insert(options.begin(), {"pairs", file, "--cutoff", "1"});
  return options;
}

TEST(Refusal, WrongCommands) {
  expect_refusal({}, 2, "pairs or devices");
  expect_refusal({"piars"}, 2, "piars");
  expect_refusal({"pairs", "--cutoff", "1"}, 2, "FILE");
  expect_refusal({"pairs", KITH_SAMPLE}, 2, "--cutoff");
}

TEST(Refusal, WrongOptions) {
  for (const char* cutoff : {"-1", "nan", "inf", "0,5", "1m", ""}) {
    expect_refusal({"pairs", KITH_SAMPLE, "--cutoff", cutoff}, 2, "--cutoff");
  }
  for (const Arguments& options : std::vector<Arguments>{
           {"--precision", "half"},
           {"--device", "gpu"},
           {"--device", "-1"},
           {"--method", "tree"},
           {"--repeat", "0"},
           {"--frame", "-1"},
           {"--columns", "1"},
           {"--pbc", "FFX"},
           {"--cell", "1", "2", "--pbc", "FFF"},
           {"--half", "--queries", KITH_SAMPLE},
           {"--count", "--output", "pairs.csv"},
           {"--query-frame", "0"},
       }) {
    expect_refusal(pairs_of(KITH_SAMPLE, options), 2, options.front());
  }
}

TEST(Refusal, PeriodicSpaceSaysHowToSearchItOpen) {
  const ScratchFolder folder;
  expect_refusal(pairs_of(folder.write("cell.xyz", "1\nLattice=\"9 9 9\"\nC 0 0 0\n")), 1,
                 "--pbc FFF");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--cell", "9", "9", "9"}), 2, "--pbc FFF");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--cell", "9,9,9", "--pbc", "TTF"}), 2, "--pbc FFF");
}

TEST(Refusal, BadFilesAreNamed) {
  const ScratchFolder folder;
  expect_refusal(pairs_of(folder.path("missing.txt")), 1, "missing.txt: cannot read");
  expect_refusal(pairs_of(folder.write("bad.txt", "1 2 3\n4 nan 6\n")), 1, "bad.txt:2: 'nan'");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--queries", folder.write("flat.txt", "1 2\n")}), 1,
                 "flat.txt: the queries have 2 dimensions");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--queries", folder.write("wide.txt", "1 2 3 4\n")}), 1,
                 "--query-columns");
}

TEST(Refusal, WhatTheLibraryRefuses) {
  expect_refusal(pairs_of(KITH_SAMPLE, {"--device", "99"}), 1, "99");
  for (const std::string& device : devices()) {
    expect_refusal(
        {"pairs", KITH_SAMPLE, "--cutoff", "1e30", "--precision", "float", "--device", device}, 1,
        "cutoff");
  }
}

TEST(Refusal, OutputLeavesInputsAndOldResultsAlone) {
  const ScratchFolder folder;
  const std::string file = folder.write("points.csv", "1,2,3\n");
  expect_refusal(pairs_of(file, {"--output", file}), 1, "is an input");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--queries", file, "--output", file}), 1, "is an input");
  expect_refusal(pairs_of(folder.path("missing.txt"), {"--output", file}), 1, "cannot read");
  expect_refusal(pairs_of(file, {"--output", folder.path("pairs.txt")}), 1, ".npy or .csv");
  EXPECT_EQ(contents_of(file), "1,2,3\n");
  EXPECT_EQ(folder.file_count(), 1);
}

}  // namespace
}  // namespace kith::test
