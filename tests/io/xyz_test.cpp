#include "reading.hpp"

namespace kith::test {
namespace {

std::string one_atom_under(const std::string& comment) { return "1\n" + comment + "\nC 1 2 3\n"; }

TEST(Xyz, ReadsPlainFiles) {
  for (const char* file : {
           "2\nwater's \"best, E = -3\nO 1 2 3\nH 4 5 6\n",
           " 2 \r\n\r\nO\t1 2 3\r\nH 4 5 6\r\n\r\n",
           "2\n# a comment\nO 1 2 3\nH 4 5 6",
           "2\nno species\n1 2 3\n4 5 6\n",
       }) {
    const auto points = read(file);
    EXPECT_EQ(points.coordinates, (Values{1, 2, 3, 4, 5, 6})) << file;
    EXPECT_FALSE(points.lattice);
    EXPECT_THAT(points.periodic, ElementsAre(false, false, false));
    EXPECT_THAT(points.notes, IsEmpty());
  }
  EXPECT_EQ(read("0\n\n").size(), 0U);
}

TEST(Xyz, TakesACommentThatNamesEachColumnAsAHeader) {
  for (const char* file : {
           "1\nid type x y z\n7 1 1.0 2.0 3.0\n",
           "1\nspecies id x y z\nO 7 1.0 2.0 3.0\n",
           "1\n# z, y, x, charge\n3.0 2.0 1.0 -1\n",
           "1\nx y z coordinates\nO 1 2 3\n",
           "1\nx y z fx fy fz\nO 1 2 3 0.1 0.2 0.3\n",
       }) {
    EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3})) << file;
    EXPECT_THAT(read(file).notes, IsEmpty()) << file;
  }
  EXPECT_EQ(read("1\nid x y\n7 1 2\n").coordinates, (Values{1, 2}));
  EXPECT_THAT(read("1\nel x y z radius\nO 1 2 3 9\n", {.radii = true}).radii, ElementsAre(9));
}

TEST(Xyz, NotesTheUsualColumnsWhereOthersMayBeMeant) {
  for (const char* file : {
           "1\nperiodic in x y\nO 1 2 3\n",
           "1\nx y radius\nO 1 2 3\n",
           "1\n\nO 1 2 3 0.1 0.2 0.3\n",
           "1\n\n8 1 2 3\n",
           "1\n\n8 1 2 3 0.1\n",
           "1\n\n8 1.0 2.0 3.0 0.1 0.2 0.3\n",
       }) {
    EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3})) << file;
    EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("2, 3 and 4 as x, y and z"))) << file;
    EXPECT_THAT(read(file, {.columns = {"2", "3", "4"}}).notes, IsEmpty()) << file;
  }
  EXPECT_THAT(read("4\n\nC 1 0.5 2\nC 2 4 5\nC 3 1 1\nC 4 9 9\n").notes,
              ElementsAre(HasSubstr("column 2 as x, though")));
}

TEST(Xyz, RefusesAmbiguousColumnsUntilTheyAreChosen) {
  for (const char* file :
       {"1\n\n0 0 1 2 3 0\n", "1\n\n7 1 1.0 2.0 3.0\n", "1\n\nO 7 1.0 2.0 3.0\n"}) {
    EXPECT_THAT(refusal(file), testing::ContainsRegex("in:3: .*ambiguous.*--columns")) << file;
    EXPECT_EQ(read(file, {.columns = {"3", "4", "5"}}).coordinates, (Values{1, 2, 3})) << file;
  }
  EXPECT_THAT(refusal("1\nq x y z\nO 0.5 1.0 2.0 3.0\n"), HasSubstr("may put x in column 3"));
  EXPECT_THAT(refusal("1\nz y x\nO 3.0 2.0 1.0\n"), HasSubstr("may put x in column 4"));
  EXPECT_THAT(refusal("1\nx y z coordinates\n8 1.0 2.0 3.0\n"), HasSubstr("ambiguous"));
  EXPECT_THAT(refusal("2\n\n0 0 0 9\n0.5 1 1 9\n"), HasSubstr("ambiguous"));
}

TEST(Xyz, TheCellFollowsReorderedAxes) {
  const std::string file = one_atom_under(R"(Lattice="1 0 0 4 2 0 5 6 3" pbc="T F F")");
  const auto turned = read(file, {.columns = {"3", "4", "2"}});
  EXPECT_EQ(turned.lattice, (std::array<double, 9>{2, 0, 4, 6, 3, 5, 0, 0, 1}));
  EXPECT_THAT(turned.periodic, ElementsAre(false, false, true));
  EXPECT_THAT(turned.notes, ElementsAre(HasSubstr("reordered the Lattice")));
  EXPECT_EQ(read(file, {.columns = {"3", "4"}}).lattice, turned.lattice);
  EXPECT_EQ(read(file, {.columns = {"2", "3", "4"}}).lattice, read(file).lattice);
}

TEST(Xyz, NotesALastRowThatMayBeCut) {
  EXPECT_THAT(read("2\n\nO 1.00 2.00 3.00\nH 4.00 5.00 6").notes,
              ElementsAre(HasSubstr("cut short")));
}

TEST(Xyz, NumbersUnderTheCountMayBeAComment) {
  EXPECT_EQ(read("1\n9 9 9\nC 1 2 3\n").coordinates, (Values{1, 2, 3}));
  EXPECT_EQ(io::PointFile("a.xyz", "1\n9 9 9\n1 2 3\n").read<double>().coordinates,
            (Values{1, 2, 3}));
  EXPECT_THAT(refusal("1\n9 9 9\n1 2 3\n"), HasSubstr("announces 1 points, but 2 follow"));
  EXPECT_EQ(io::PointFile("a.xyz", "1 2 3\n4 5 6\n").read<double>().size(), 2U);
}

TEST(Xyz, ReadsEverySpellingOfALattice) {
  for (const char* comment : {
           R"(Lattice="1 0 0 4 2 0 5 6 3")",
           R"(note="Lattice=\"9 9 9\"" lattice = "1 0 0 4 2 0 5 6 3" flag)",
           R"(Lattice=[[1, 0, 0], [4, 2, 0], [5, 6, 3]])",
           R"(Lattice={1 0 0 4 2 0 5 6 3.0D0})",
       }) {
    const auto points = read(one_atom_under(comment));
    EXPECT_EQ(points.lattice, (std::array<double, 9>{1, 0, 0, 4, 2, 0, 5, 6, 3})) << comment;
    EXPECT_THAT(points.periodic, ElementsAre(true, true, true));
  }
  EXPECT_EQ(read(one_atom_under(R"(Lattice="1 2 3")")).lattice,
            (std::array<double, 9>{1, 0, 0, 0, 2, 0, 0, 0, 3}));
}

TEST(Xyz, ReadsPeriodicAxes) {
  for (const char* comment :
       {R"(Lattice="1 2 3" pbc="T F T")", R"(pbc=[True, false, TRUE] Lattice="1 2 3")"}) {
    EXPECT_THAT(read(one_atom_under(comment)).periodic, ElementsAre(true, false, true)) << comment;
  }
}

TEST(Xyz, FollowsProperties) {
  const std::string file =
      "1\nProperties=id:I:1:radius:R:1:species:S:1:pos:R:3:v:R:2\n"
      "7 0.5 C 1 2 3 8 9\n";
  EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3}));
  EXPECT_THAT(read(file, {.radii = true}).radii, ElementsAre(0.5));
  EXPECT_EQ(read(file, {.columns = {"7", "8"}}).coordinates, (Values{8, 9}));
  EXPECT_EQ(read("1\nProperties=species:S:1:pos:R:2\nC 1 2\n").dimensions, 2);
  EXPECT_THAT(refusal("1\nProperties=pos:R:3:masses:R:1\n1 2 3 12\n", {.radii = true}),
              HasSubstr("'radius'"));
}

TEST(Xyz, ChoosesAFrameAndSaysWhenOthersAreUnread) {
  const std::string file = "1\n\nC 1 2 3\n2\nLattice=\"1 1 1\"\nC 4 5 6\nC 7 8 9\n";
  EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3}));
  EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("first of 2 frames")));
  const auto second = read(file, {.frame = 1});
  EXPECT_EQ(second.coordinates, (Values{4, 5, 6, 7, 8, 9}));
  EXPECT_TRUE(second.lattice);
  EXPECT_THAT(second.notes, IsEmpty());
  EXPECT_THAT(refusal(file, {.frame = 2}), HasSubstr("no frame 2: the file has 2"));
}

TEST(Xyz, AnUnfinishedLastFrameSpoilsOnlyItself) {
  const std::string file = "1\n\nC 1 2 3\n2\n\nC 4 5 6\n";
  EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("in:4: announces 2 points, but 1 follow")));
  EXPECT_THAT(refusal(file, {.frame = 1}), HasSubstr("in:4: announces 2 points"));
}

TEST(Xyz, RefusesBadFilesWithTheirLine) {
  expect_refusals({
      {"99999999999999999999999\n\nC 1 2 3\n", "in:1: announces"},
      {"4000000000\n\nC 1 2 3\n", "in:1: announces 4000000000 points, more than"},
      {"2\n\nC 1 2 3\n1\n\nC 4 5 6\n", "in:1: announces 2 points, but 1 follow"},
      {"1\n\nC 1 2 3\nC 4 5 6\n", "in:4: expected the end of the file"},
      {"2\n\nC 1 2 3\nC 4 inf 6\n", "in:4: 'inf' is not a finite number"},
      {"2\n\nC 1 2 3\nC 4 5\n", "in:4: expected 4 columns"},
      {"1\n\n0.5 1 2 3\n", "in:3: the columns are ambiguous"},
      {"A title\n" + one_atom_under("Lattice=\"1 1 1\""), "in:3: "},
      {one_atom_under("Lattice=\"1 2 3 4\""), "in:2: Lattice needs 9 numbers"},
      {one_atom_under("Lattice=\"1 2 3"), "in:2: Lattice needs 9 numbers"},
      {one_atom_under("Lattice=\"1 2 nan\""), "in:2: 'nan' is not a finite number"},
      {one_atom_under("pbc=\"T T\""), "in:2: pbc needs three flags"},
      {one_atom_under("pbc=[T,T,T] pbc=[F,F,F]"), "in:2: 'pbc' is given twice"},
      {one_atom_under("Properties=species:S:1:pos:R"), "in:2: Properties needs"},
      {one_atom_under("Properties=species:S:1:v:R:3"), "in:2: Properties has no pos"},
      {one_atom_under("Properties=pos:R:3:v:R:99999999999"), "in:2: Properties claims more"},
      {one_atom_under("Properties=pos:R:3"), "in:3: expected 3 columns"},
  });
}

}  // namespace
}  // namespace kith::test
