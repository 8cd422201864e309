#include <numeric>
#include <random>

#include "reading.hpp"

namespace kith::test {
namespace {

using Lattice = std::array<double, 9>;

constexpr const char* plain_box = "pp pp pp\n-1 3\n0 8\n2 18\n";

/// The rows start on line 10.
std::string dump(const std::string& columns, const std::string& rows,
                 const std::string& box = plain_box) {
  return "ITEM: TIMESTEP\n100\nITEM: NUMBER OF ATOMS\n" +
         std::to_string(std::ranges::count(rows, '\n')) + "\nITEM: BOX BOUNDS " + box +
         "ITEM: ATOMS " + columns + '\n' + rows;
}

std::string one_atom_in(const std::string& box) { return dump("x y z", "1 2 3\n", box); }

std::string with_count(std::string file, const std::string& count) {
  const std::size_t at = file.find("ATOMS\n") + 6;
  return file.replace(at, file.find('\n', at) - at, count);
}

TEST(Lammps, ReadsEveryKindOfPosition) {
  for (const std::string& file : {
           dump("id type x y z", "1 1 0 4 14\n2 1 5 -2 3\n"),
           dump("element zu vx yu xu ", "C 14 9 4 0 \r\nH 3 9 -2 5 \r\n"),
           dump("id type xs ys zs", "1 1 0.25 0.5 0.75\n2 1 1.5 -0.25 0.0625\n"),
           dump("xsu ysu zsu", "0.25 0.5 0.75\n1.5 -0.25 0.0625\n"),
           dump("xs ys zs xu yu zu x y z ix", "9 9 9 8 8 8 0 4 14 1\n9 9 9 8 8 8 5 -2 3 1\n"),
           dump("x y zu", "0 4 14\n5 -2 3\n"),
           "ITEM: UNITS\nlj\nITEM: TIME\n0.5\n" + dump("x y z", "0 4 14\n5 -2 3\n"),
       }) {
    SCOPED_TRACE(file);
    const auto points = read<float>(file);
    EXPECT_THAT(points.coordinates, ElementsAre(0, 4, 14, 5, -2, 3));
    EXPECT_EQ(points.lattice, (Lattice{4, 0, 0, 0, 8, 0, 0, 0, 16}));
    EXPECT_THAT(points.periodic, ElementsAre(true, true, true));
    EXPECT_THAT(points.notes, IsEmpty());
  }
  EXPECT_EQ(read(dump("id x y z", "")).size(), 0U);
}

TEST(Lammps, RecoversATiltedCellFromTheBoxAroundIt) {
  // For every sign of the tilts, the bounds are found from the cell's eight corners.
  for (int signs = 0; signs < 8; ++signs) {
    const double xy = (signs & 1) != 0 ? 1 : -1;
    const double xz = (signs & 2) != 0 ? 2 : -2;
    const double yz = (signs & 4) != 0 ? 3 : -3;
    const Lattice cell{4, 0, 0, xy, 8, 0, xz, yz, 16};
    const auto at = [&](std::size_t axis, double a, double b, double c) {
      return std::array{-1, 5, 2}[axis] + (a * cell[axis]) + (b * cell[3 + axis]) +
             (c * cell[6 + axis]);
    };
    std::string box = "xy xz yz pp pp pp\n";
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Values corners;
      for (int k = 0; k < 8; ++k) corners.push_back(at(axis, k & 1, (k >> 1) & 1, k >> 2));
      const auto [low, high] = std::ranges::minmax(corners);
      box += std::to_string(low) + ' ' + std::to_string(high) + ' ' +
             std::to_string(std::array{xy, xz, yz}[axis]) + '\n';
    }
    const auto points = read(dump("xs ys zs", "0.25 0.5 0.75\n", box));
    EXPECT_EQ(points.lattice, cell) << box;
    EXPECT_THAT(points.coordinates, ElementsAre(at(0, 0.25, 0.5, 0.75), at(1, 0.25, 0.5, 0.75),
                                                at(2, 0.25, 0.5, 0.75)));
  }
}

TEST(Lammps, ReadsAGeneralTriclinicBox) {
  const std::string box = "abc origin pp ff pp\n4 1 2 10\n-1 8 3 20\n5 -2 16 30\n";
  const auto points = read(dump("xs ys zs", "1 0 0\n0 0.5 1\n", box));
  EXPECT_EQ(points.lattice, (Lattice{4, 1, 2, -1, 8, 3, 5, -2, 16}));
  EXPECT_THAT(points.periodic, ElementsAre(true, false, true));
  EXPECT_THAT(points.coordinates, ElementsAre(14, 21, 32, 14.5, 22, 47.5));
  EXPECT_THAT(read(one_atom_in(box)).coordinates, ElementsAre(1, 2, 3));
}

TEST(Lammps, ReadsBoundaries) {
  EXPECT_THAT(read(one_atom_in("fs pp mm\n0 1\n0 1\n0 1\n")).periodic,
              ElementsAre(false, true, false));
  const auto unstated = read(one_atom_in("\n0 1\n0 1\n0 1\n"));
  EXPECT_THAT(unstated.periodic, ElementsAre(true, true, true));
  EXPECT_THAT(unstated.notes, ElementsAre(HasSubstr("in:5: the box names no boundaries")));
}

TEST(Lammps, ATwoDimensionalRunIsNotPeriodicInZ) {
  const std::string thin = "pp pp pp\n0 4\n0 4\n-0.1 0.2\n";
  for (const std::string& file :
       {dump("x y z", "1 2 0\n3 1 0\n", thin), dump("xs ys zs", "0.25 0.5 0.333333\n", thin),
        dump("x y", "1 2\n", thin), dump("xs ys", "0.25 0.5\n", thin)}) {
    const auto points = read(file);
    EXPECT_EQ(points.coordinates[1], 2) << file;
    EXPECT_THAT(points.periodic, ElementsAre(true, true, false)) << file;
    EXPECT_THAT(points.notes, ElementsAre(HasSubstr("two-dimensional"))) << file;
  }
  EXPECT_TRUE(read(dump("x y z", "1 2 0\n3 1 0.1\n", thin)).periodic[2]);
  EXPECT_TRUE(read(dump("x y z", "1 2 0\n", "pp pp pp\n0 4\n0 4\n0 4\n")).periodic[2]);
}

TEST(Lammps, ReadsARadiusOrHalfADiameter) {
  const io::ReadOptions radii{.radii = true};
  EXPECT_THAT(read(dump("x y z radius diameter", "1 2 3 4 9\n"), radii).radii, ElementsAre(4));
  EXPECT_THAT(read(dump("xs ys zs diameter", "1 2 3 9\n"), radii).radii, ElementsAre(4.5));
  EXPECT_THAT(refusal(one_atom_in(plain_box), radii), HasSubstr("'radius' or 'diameter'"));
}

TEST(Lammps, NumbersAtomsInOrderOfId) {
  for (const int stride : {1, 3, 1000}) {
    std::vector<int> ranks(100);
    std::iota(ranks.begin(), ranks.end(), 0);
    const Values expected(ranks.begin(), ranks.end());
    std::ranges::shuffle(ranks, std::mt19937(stride));
    std::string rows;
    for (const int rank : ranks) {
      const std::string value = std::to_string(rank) + ' ';
      rows +=
          std::to_string((rank * stride) + 1).append(" 7 7 ").append(value).append(value) + '\n';
    }
    const auto points = read(dump("id x y z radius", rows), {.radii = true});
    EXPECT_EQ(points.radii, expected);
    for (std::size_t i = 0; i < 100; ++i) EXPECT_EQ(points.coordinates[(3 * i) + 2], expected[i]);
    EXPECT_THAT(points.notes, ElementsAre(HasSubstr(stride == 1 ? "k has id k + 1" : "from 1 to")));
  }
}

TEST(Lammps, KeepsTheRowsInPlaceIfIdsRepeat) {
  for (const char* rows : {"2 1 1 1\n1 2 2 2\n2 3 3 3\n", "900 1 1 1\n1 2 2 2\n900 3 3 3\n"}) {
    const auto points = read(dump("id x y z", rows));
    EXPECT_THAT(points.coordinates, ElementsAre(1, 1, 1, 2, 2, 2, 3, 3, 3));
    EXPECT_THAT(points.notes, ElementsAre(HasSubstr("an id is repeated")));
  }
}

TEST(Lammps, TakesColumnsOnRequest) {
  const std::string file = dump("x y z xs ys zs c_p[1] c_p[2] c_p[3]", "1 2 3 1 1 1 7 8 9\n");
  EXPECT_THAT(read(file, {.columns = {"xs", "ys", "zs"}}).coordinates, ElementsAre(3, 8, 18));
  const auto computed = read(file, {.columns = {"c_p[1]", "c_p[2]", "c_p[3]"}});
  EXPECT_THAT(computed.coordinates, ElementsAre(7, 8, 9));
  EXPECT_TRUE(computed.lattice);
  const auto side_view = read(file, {.columns = {"x", "z"}});
  EXPECT_FALSE(side_view.lattice);
  EXPECT_THAT(side_view.notes, ElementsAre(HasSubstr("the box is not used")));
  EXPECT_THAT(refusal(file, {.columns = {"xs", "y", "z"}}), HasSubstr("together"));
  EXPECT_THAT(refusal(file, {.columns = {"ys", "xs", "zs"}}), HasSubstr("in the order"));
}

TEST(Lammps, ChoosesAFrameAndSaysWhenOthersAreUnread) {
  const std::string file = one_atom_in(plain_box) + dump("x y z", "") +
                           dump("z y x", "4 5 6\n7 8 9\n", "ff ff ff\n0 1\n0 2\n0 3\n");
  EXPECT_THAT(read(file).coordinates, ElementsAre(1, 2, 3));
  EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("first of 3 frames")));
  const auto last = read(file, {.frame = 2});
  EXPECT_THAT(last.coordinates, ElementsAre(6, 5, 4, 9, 8, 7));
  EXPECT_EQ(last.lattice, (Lattice{1, 0, 0, 0, 2, 0, 0, 0, 3}));
  EXPECT_THAT(last.notes, IsEmpty());
  EXPECT_THAT(refusal(file, {.frame = 3}), HasSubstr("no frame 3: the file has 3"));
}

TEST(Lammps, AFrameCutAnywhereIsNeverTakenForWhole) {
  const std::string frame = dump("id x y z", "1 0.5 2.5 3.25\n2 4.5 5.5 6.25\n");
  for (std::size_t kept = 1; kept < frame.size(); ++kept) {
    const std::string file = frame + frame.substr(0, kept);
    SCOPED_TRACE(file);
    EXPECT_THAT(read(file).coordinates, ElementsAre(0.5, 2.5, 3.25, 4.5, 5.5, 6.25));
    EXPECT_EQ(read(file).notes.size(), 1U);
    if (refusal(file, {.frame = 1}).starts_with("accepted")) {
      EXPECT_THAT(read(file, {.frame = 1}).notes, ElementsAre(HasSubstr("cut short")));
    }
  }
}

TEST(Lammps, RefusesBadFilesWithTheirLine) {
  const std::string two_rows = dump("x y z", "1.0 2.0 3.0\n4.0 5.0 6.0\n");
  expect_refusals({
      {with_count(two_rows, "4000000000"), "in:4: announces 4000000000 points, more than"},
      {with_count(two_rows, "3"), "in:4: announces 3 points, but 2 follow"},
      {with_count(two_rows, "3") + two_rows, "in:4: announces 3 points, but 2 follow"},
      {with_count(two_rows, "1"), "in:11: expected the end of the file or another frame"},
      {with_count(two_rows, "-1"), "in:4: '-1' is not a number of atoms"},
      {dump("x y z", "1 2\n"), "in:10: expected 3 columns"},
      {dump("x y z", "1 -nan 3\n"), "in:10: '-nan' is not a finite number"},
      {dump("xs ys zs", "1 1e308 3\n"), "in:10: the position in the box is too large"},
      {dump("id x y z", "1.5 1 2 3\n"), "in:10: the id '1.5' is not a whole number"},
      {dump("vx vy vz", "1 2 3\n"), "in:9: the atoms have no columns x y z"},
      {dump("x y zs", "1 2 3\n"), "in:9: the atoms have no columns x y z"},
      {dump("", "1 1 1 2 3\n"), "in:9: the columns have no names"},
      {dump("xs ys", "1 2\n", "xy xz yz pp pp pp\n0 9 0\n0 9 1\n0 9 0\n"), "in:9: xs and ys do"},
      {one_atom_in("pp pf pp\n0 1\n0 1\n0 1\n"), "in:5: BOX BOUNDS needs three boundaries"},
      {one_atom_in("pp pp pp\n0 9 1\n0 9 1\n0 9 1\n"), "in:6: expected 2 numbers"},
      {one_atom_in("pp pp pp\n0 1\n1 0\n0 1\n"), "in:5: the box has a negative"},
      {"ITEM: TIMESTEP\n0\nITEM: NUMBER OF ENTRIES\n1\n", "in:3: cannot read 'ITEM: NUMBER OF E"},
      {"ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y\n1 2\n", "in:3: cannot read 'ITEM: ATOMS"},
      {"ITEM: TIMESTEP\n0\n", "in:2: the file ends before"},
  });
}

}  // namespace
}  // namespace kith::test
