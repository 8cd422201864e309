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
  expect_refusal({}, 2, "pairs, knn, groups or devices");
  expect_refusal({"piars"}, 2, "piars");
  expect_refusal({"pairs", "--cutoff", "1"}, 2, "FILE");
  expect_refusal({"pairs", KITH_SAMPLE}, 2, "--cutoff or --radii");
}

TEST(Refusal, WrongOptions) {
  for (const char* cutoff : {"-1", "nan", "inf", "0,5", "1m", ""}) {
    expect_refusal({"pairs", KITH_SAMPLE, "--cutoff", cutoff}, 2, "--cutoff");
  }
  for (const Arguments& options : std::vector<Arguments>{
           {"--precision", "half"},
           {"--device", "gpu"},
           {"--device", "-1"},
           {"--method", "hash"},
           {"--repeat", "0"},
           {"--frame", "-1"},
           {"--columns", "1"},
           {"--pbc", "FFX"},
           {"--cell", "1"},
           {"--cell", "1,2,3,4,5,6"},
           {"--cell", "9,-9,9"},
           {"--radii", "sum"},
           {"--columns", "1,2,3,4"},
           {"--half", "--queries", KITH_SAMPLE},
           {"--count", "--output", "pairs.csv"},
           {"--query-frame", "0"},
       }) {
    expect_refusal(pairs_of(KITH_SAMPLE, options), 2, options.front());
  }
}

TEST(Refusal, WrongKnnAndGroups) {
  expect_refusal({"knn", KITH_SAMPLE}, 2, "-k is required");
  expect_refusal({"groups", KITH_SAMPLE}, 2, "--link is required");
  for (const char* count : {"0", "-1", "1.5", "4294967297"}) {
    expect_refusal({"knn", KITH_SAMPLE, "-k", count}, 2, "-k '");
    expect_refusal({"groups", KITH_SAMPLE, "--link", "1", "--min-points", count}, 2,
                   "--min-points '");
  }
  expect_refusal({"knn", KITH_SAMPLE, "-k", "1", "--within", "-1"}, 2, "--within");
  expect_refusal({"groups", KITH_SAMPLE, "--link", "nan"}, 2, "--link");
  expect_refusal({"groups", KITH_SAMPLE, "--link", "1e30", "--precision", "float"}, 1, "link is");
  expect_refusal({"groups", KITH_SAMPLE, "--link", "1", "--queries", KITH_SAMPLE}, 2, "one set");
}

TEST(Refusal, KnnAndGroupsCheckWhatPairsChecks) {
  const ScratchFolder folder;
  const std::string file = folder.write("points.csv", "1,2,3\n");
  for (const Arguments& command :
       {Arguments{"knn", file, "-k", "1"}, {"groups", file, "--link", "1"}}) {
    const auto with = [&](const std::string& option, const std::string& value) {
      Arguments arguments = command;
      arguments.insert(arguments.end(), {option, value});
      return arguments;
    };
    expect_refusal(with("--columns", "1,2,3,4"), 2, "fourth column");
    expect_refusal(with("--cell", "9,9"), 1, "--cell: the cell is singular");
    expect_refusal(with("--output", file), 1, "is an input");
    expect_refusal(with("--device", "99"), 1, "99");
  }
}

TEST(Refusal, APeriodicAxisNeedsACell) {
  const ScratchFolder folder;
  expect_refusal(pairs_of(KITH_SAMPLE, {"--pbc", "TTF"}), 1, "has no Lattice; give --cell");
  expect_refusal(pairs_of(folder.write("bare.xyz", "1\npbc=\"T F F\"\nC 0 0 0\n")), 1,
                 "bare.xyz: its pbc makes an axis periodic");
}

TEST(Refusal, FlatPointsHaveNoThirdPeriodicAxis) {
  const ScratchFolder folder;
  const std::string flat = folder.write("flat.xyz", "1\nLattice=\"9 9 9\"\nC 0 0\n");
  expect_refusal(pairs_of(flat), 1, "flat.xyz: the points are 2-D");
  expect_refusal(pairs_of(flat, {"--cell", "9,9,9", "--pbc", "TTT"}), 1, "--pbc TTF");
}

TEST(Refusal, ABadCellNamesItsSource) {
  const ScratchFolder folder;
  const std::string file = folder.write("in.xyz", "1\nLattice=\"1 0 0 2 0 0 0 0 1\"\nC 0 0 0\n");
  const std::string tiny = folder.write("tiny.xyz", "1\nLattice=\"1e-4 1e-4 1e-4\"\nC 0 0 0\n");
  const std::string far = folder.write("far.xyz", "2\nLattice=\"9 9 9\"\nC 0 0 0\nC 1e30 0 0\n");
  for (const std::string& device : devices()) {
    expect_refusal(pairs_of(file, {"--device", device}), 1, "in.xyz: the cell is singular");
    expect_refusal(pairs_of(file, {"--cell", "9,9", "--device", device}), 1,
                   "--cell: the cell is singular");
    expect_refusal(pairs_of(tiny, {"--count", "--device", device}), 1,
                   "tiny.xyz: the search needs at least");
    expect_refusal(pairs_of(far, {"--device", device}), 1, "far.xyz: points[1]");
    expect_refusal(pairs_of(KITH_SAMPLE, {"--cell", "9,9,9", "--queries", far, "--device", device}),
                   1, "far.xyz: queries[1]");
  }
}

TEST(Refusal, WrongUsesOfRadii) {
  expect_refusal({"pairs", KITH_SAMPLE, "--radii", "min"}, 2, "gather, max or sum");
  expect_refusal({"pairs", KITH_SAMPLE, "--radii", "gather", "--half"}, 2, "--half");
  expect_refusal(
      {"pairs", KITH_SAMPLE, "--radii", "gather", "--queries", KITH_SAMPLE, "--columns", "1,2,3,4"},
      2, "--columns has a fourth column");
  expect_refusal(pairs_of(KITH_SAMPLE, {"--queries", KITH_SAMPLE, "--query-columns", "1,2,3,4"}), 2,
                 "--query-columns has a fourth column");
}

TEST(Refusal, BadRadiiNameTheirFile) {
  const ScratchFolder folder;
  const std::string good = folder.write("good.csv", "x,y,z,radius\n0,0,0,1\n");
  const std::string bad = folder.write("bad.csv", "x,y,z,radius\n0,0,0,1\n1,0,0,-2\n");
  const std::string huge = folder.write("huge.csv", "x,y,z,radius\n0,0,0,1e154\n");
  expect_refusal({"pairs", KITH_SAMPLE, "--radii", "sum"}, 1, "sample.xyz:2: radii need");
  expect_refusal({"pairs", good, "--radii", "max", "--queries", KITH_SAMPLE}, 1,
                 "sample.xyz:2: radii need");
  for (const std::string& device : devices()) {
    expect_refusal({"pairs", bad, "--radii", "sum", "--device", device}, 1,
                   "bad.csv: radii[1] is -2");
    expect_refusal({"pairs", good, "--radii", "sum", "--queries", bad, "--device", device}, 1,
                   "bad.csv: radii[1] is -2");
    expect_refusal({"pairs", huge, "--radii", "sum", "--device", device}, 1,
                   "huge.csv: the largest sum of radii");
  }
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
