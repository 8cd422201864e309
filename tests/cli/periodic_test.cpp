#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/scratch_folder.hpp"
#include "program.hpp"

namespace kith::test {
namespace {

using testing::HasSubstr;
using Vector = std::array<double, 3>;
using Entry = std::array<std::int64_t, 5>;  // i, j and the shift

/// Within 1 of point 0 are a point in the cell and one across each face.
std::string corner_file(const ScratchFolder& folder, const std::string& comment) {
  return folder.write("corner.xyz",
                      "5\n" + comment + "\nC 0 0 0\nC 0.9 0 0\nC 8.1 0 0\nC 0 8.1 0\nC 0 0 8.1\n");
}

TEST(Periodic, OptionsOverrideTheFile) {
  const ScratchFolder folder;
  const std::string file = corner_file(folder, R"(Lattice="9 9 9" pbc="T T F")");
  EXPECT_EQ(pair_count({file, "--cutoff", "1"}), 3U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--count"}), 3U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--pbc", "TTT"}), 4U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--pbc", "FFF"}), 1U);
  EXPECT_EQ(pair_count({"--cell", "9", "9", "9", file, "--cutoff", "1"}), 4U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--cell", "20,20,9"}), 2U);
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--cell", "9,9,0", "--pbc", "TFF"}), 2U);
  EXPECT_EQ(
      pair_count({file, "--cell", "9", "0", "0", "-4", "9", "0", "0", "0", "9", "--cutoff", "1"}),
      3U);
}

TEST(Periodic, ACellAloneMakesFlatPointsPeriodicInTheirPlane) {
  const ScratchFolder folder;
  const std::string file = folder.write("flat.txt", "0 0\n8.1 0\n0 4.1\n");
  for (const char* cell : {"9,5", "9,5,0", "9,5,0.5", "9,0,9,5", "9,0,0,0,5,0,0,0,1"}) {
    EXPECT_EQ(pair_count({file, "--cutoff", "1", "--cell", cell}), 2U) << cell;
  }
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--cell", "9,5", "--pbc", "TF"}), 1U);
  EXPECT_EQ(run_kith({"pairs", file, "--cutoff", "1", "--cell", "9,5"}).errors, "");
  EXPECT_THAT(run_kith({"pairs", file, "--cutoff", "1", "--cell", "9,5,1"}).errors,
              HasSubstr("third vector of --cell is not used"));
}

TEST(Periodic, QueriesLieInTheCellOfThePoints) {
  const ScratchFolder folder;
  const std::string file = corner_file(folder, R"(Lattice="9 9 9")");
  const std::string queries = folder.write("query.xyz", "1\nLattice=\"50 50 50\"\nC 18 0 0\n");
  EXPECT_EQ(pair_count({file, "--cutoff", "1", "--queries", queries}), 5U);
  EXPECT_THAT(run_kith({"pairs", file, "--cutoff", "1", "--queries", queries}).errors,
              HasSubstr("query.xyz: its cell is not used"));
  EXPECT_EQ(run_kith({"pairs", file, "--cutoff", "1", "--queries", file}).errors, "");
}

TEST(Periodic, TheReportSaysWhichCellWasUsed) {
  const ScratchFolder folder;
  const std::string file = corner_file(folder, R"(Lattice="9 0 0 -1.5 9 0 0 0 9" pbc="T T F")");
  EXPECT_THAT(run_kith({"pairs", file, "--cutoff", "1"}).output,
              HasSubstr("cell     pbc TTF, a (9 0 0), b (-1.5 9 0)\n"));
  EXPECT_EQ(pairs_report({file, "--cutoff", "1"}).at("pbc").get<std::string>(), "TTF");
  const Outcome open =
      run_kith({"pairs", file, "--cutoff", "1", "--cell", "9,9,9", "--pbc", "FFF"});
  EXPECT_THAT(open.output, testing::Not(HasSubstr("cell")));
  EXPECT_THAT(open.errors, HasSubstr("--cell is not used"));
  EXPECT_EQ(listed_pairs({file, "--cutoff", "1", "--pbc", "FFF", "--half"}), (Pairs{{0, 1}}));
}

// A skewed cell that is smaller than the cutoff, with points outside it. Every number is a multiple
// of 1/8, so distances are exact in both precisions.
constexpr const char* skewed_file =
    "3\nLattice=\"2 0 0 1.25 1.5 0 -0.5 0.25 2.5\"\n"
    "C 0.125 0.25 0.5\nC -2.5 1 3\nC 1.5 -1.75 0.875\n";
constexpr std::array<Vector, 3> skewed_cell{{{2, 0, 0}, {1.25, 1.5, 0}, {-0.5, 0.25, 2.5}}};
constexpr std::array<Vector, 3> skewed_points{
    {{0.125, 0.25, 0.5}, {-2.5, 1, 3}, {1.5, -1.75, 0.875}}};

double length_of(const Entry& entry) {
  double squared = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    double along = skewed_points.at(entry[1]).at(axis) - skewed_points.at(entry[0]).at(axis);
    for (std::size_t k = 0; k < 3; ++k) {
      along += static_cast<double>(entry.at(2 + k)) * skewed_cell.at(k).at(axis);
    }
    squared += along * along;
  }
  return std::sqrt(squared);
}

/// In ascending order.
std::vector<Entry> entries_by_formula(double cutoff, bool half) {
  constexpr int reach = 10;
  constexpr int side = (2 * reach) + 1;
  std::vector<Entry> entries;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      for (int n = 0; n < side * side * side; ++n) {
        const Entry entry{i, j, (n / side / side) - reach, (n / side % side) - reach,
                          (n % side) - reach};
        const Entry itself{i, i, 0, 0, 0};
        if ((half ? entry > itself : entry != itself) && length_of(entry) <= cutoff) {
          entries.push_back(entry);
        }
      }
    }
  }
  return entries;
}

std::vector<Entry> entries_of_csv(std::string text) {
  EXPECT_THAT(text, testing::StartsWith("i,j,sa,sb,sc\n"));
  std::ranges::replace(text, ',', ' ');
  std::istringstream rows(text.substr(text.find('\n')));
  std::vector<Entry> entries;
  for (Entry e{}; rows >> e[0] >> e[1] >> e[2] >> e[3] >> e[4];) entries.push_back(e);
  return entries;
}

std::vector<Entry> entries_of_npy(const std::string& bytes) {
  constexpr std::size_t header = 128;
  std::vector<Entry> entries((bytes.size() - header) / sizeof(Entry));
  EXPECT_THAT(bytes, HasSubstr("'<i8', 'fortran_order': False, 'shape': (" +
                               std::to_string(entries.size()) + ", 5)"));
  bytes.copy(reinterpret_cast<char*>(entries.data()), entries.size() * sizeof(Entry), header);
  return entries;
}

void expect_list_by_formula(const Arguments& options, bool half) {
  const ScratchFolder folder;
  const std::string file = folder.write("skewed.xyz", skewed_file);
  const std::vector<Entry> expected = entries_by_formula(4, half);
  ASSERT_GT(expected.size(), 100U);
  for (const std::string name : {"pairs.csv", "pairs.npy"}) {
    Arguments arguments{file, "--cutoff", "4", "--output", folder.path(name)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    if (half) arguments.emplace_back("--half");
    SCOPED_TRACE(testing::PrintToString(arguments));
    EXPECT_EQ(pair_count(arguments), expected.size() / (half ? 1 : 2));
    const std::string bytes = contents_of(folder.path(name));
    std::vector<Entry> listed =
        name.ends_with(".csv") ? entries_of_csv(bytes) : entries_of_npy(bytes);
    std::ranges::sort(listed);
    EXPECT_EQ(listed, expected);
  }
}

TEST(Periodic, AWrittenListHoldsJustTheImagesInRange) {
  for (const std::string& device : devices()) {
    for (const char* precision : {"double", "float"}) {
      for (const bool half : {false, true}) {
        expect_list_by_formula({"--device", device, "--precision", precision}, half);
      }
    }
  }
}

}  // namespace
}  // namespace kith::test
