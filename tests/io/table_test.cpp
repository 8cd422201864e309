#include <cmath>

#include "reading.hpp"

namespace kith::test {
namespace {

void expect_clean_points(std::initializer_list<std::string> files) {
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    EXPECT_EQ(read(file).coordinates, (Values{1.5, -2, 300, 4, 0.25, 6}));
    EXPECT_EQ(read(file).dimensions, 3);
  }
}

TEST(Table, ReadsEveryDelimiter) {
  expect_clean_points({
      "1.5 -2 300\n4 0.25 6\n",
      "   1.5   -2   300  \n     4 0.25\t6",
      "1.5\t-2\t300\n4\t0.25\t6\n",
      "1.5\t\t-2\t300\n4\t0.25\t\t\t6\n",
      "1.5,-2,300\n4,0.25,6\n",
      "1.5, -2, 300,\n4 , 0.25 , 6\n",
      "1.5;-2;300\n4;0.25;6\n",
      "1.5|-2|300\n4|0.25|6\n",
      "\"1.5\",\"-2\",\"300\"\n\"4\",\"0.25\",\"6\"\n",
  });
}

TEST(Table, ReadsEverySpellingOfNumbers) {
  expect_clean_points({
      "1,5;-2;300\n4;0,25;6\n",
      "1,5\t-2\t300\n4\t0,25\t6\n",
      "1,5 -2 300\n4 0,25 6\n",
      "\"1,5\",-2,300\n4,\"0,25\",6\n",
      "+1.5 -2. 3E+2\n4 .25 6e0\n",
      "0.15D+01 -0.2d1 0.3+003\n4 2.5-001 6\n",
      "1.5 \u22122 300\n4 0.25 6\n",
      "0,15D+01;-2;0,3+003\n4;0,25;6\n",
      "1.5\u00A0,\u00A0-2,300\n4,0.25,6\n",
  });
}

TEST(Table, ReadsEveryLineEndingAndAByteOrderMark) {
  expect_clean_points({
      "1.5 -2 300\r\n4 0.25 6\r\n",
      "# old Mac\r1.5 -2 300\r4 0.25 6\n",
      "\uFEFF1.5,-2,300\r\n4,0.25,6",
      "\uFEFFz,y,x\n300,-2,1.5\n6,0.25,4\n",
  });
}

TEST(Table, PassesOverTitlesCommentsAndBlankRows) {
  expect_clean_points({
      "# made today\n\n1.5 -2 300 # first\n\n% 9 9 9\n4 0.25 6\n\n",
      "Survey 12 of 2024, north side\n1.5 -2 300\n4 0.25 6\n",
      "Positions at x = 0 and y = 0\n1.5 -2 300\n4 0.25 6\n",
      "Survey,,\n,,\nx,y,z\n1.5,-2,300\n,,\n4,0.25,6\n,,\n",
      "sep=;\nx;y;z\nmm;mm;mm\n1,5;-2;300\n4;0,25;6\n",
      "x    y    z\n---- ---- ---\n1.5  -2   300\n4    0.25 6\n",
      "2\n1.5 -2 300\n4 0.25 6\n",
      "1.5, -2, 300 # first, 1\n4, 0.25, 6\n",
      "Site #3,1.5,-2,300\n\"a,1 # b\",4,0.25,6\n",
      "```csv\nx,y,z\n1.5,-2,300\n4,0.25,6\n```\n",
  });
}

TEST(Table, FindsColumnsByName) {
  expect_clean_points({
      "\"Z\",\"mass\",\"x\",\"Y\"\n300,9,1.5,-2\n6,,4,0.25\n",
      ",x,y,z\n0,1.5,-2,300\n1,4,0.25,6\n",
      "\tx\ty\tz\n0\t1.5\t-2\t300\n1\t4\t0.25\t6\n",
      ",0,1,2\n0,1.5,-2,300\n1,4,0.25,6\n",
      "\"Normals:0\",\"Points:0\",\"Points:1\",\"Points:2\"\n9,1.5,-2,300\n9,4,0.25,6\n",
      "//X,Y,Z,R,G,B\n2\n1.5,-2,300,9,9,9\n4,0.25,6,9,9,9\n",
      "# id x y z vx\n7 1.5 -2 300 9\n8 4 0.25 6 9\n",
      "# x, y, z in metres\n1.5,-2,300\n4,0.25,6\n",
      "# columns: z y x\n300 -2 1.5\n6 0.25 4\n",
      "t [s] x [m] y [m] z [m]\n0 1.5 -2 300\n0 4 0.25 6\n",
      "name,pos_x,pos_y,pos_z,note\n\"a, \"\"b\"\"\",1.5,-2,300,\nc d,4,0.25,6,e\n",
      "Ar 1.5 -2 300\nAr 4 0.25 6\n",
  });
}

TEST(Table, ReadsTwoDimensions) {
  for (const char* file : {"1 2\n3 4\n", "y,x\n2,1\n4,3\n", "id,a,b\n0,1,2\n1,3,4\n"}) {
    EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3, 4})) << file;
    EXPECT_EQ(read(file).dimensions, 2) << file;
  }
}

TEST(Table, ReadsHeadersThatAreSpelledUnlikeTheRows) {
  for (const char* file : {"# x, y, radius\n1 2 9\n", "# 1:id 2:x 3:y\n9 1 2\n",
                           "# 1: id 2: x 3: y\n9 1 2\n", "# columns: 1:y, 2:x, 3:m\n2 1 9\n"}) {
    EXPECT_EQ(read(file).coordinates, (Values{1, 2})) << file;
  }
  expect_clean_points({
      "//X Y Z Scalar field Nx\n2\n1.5 -2 300 9 1\n4 0.25 6 9 1\n",
      " x y z empty\n0 1.5 -2 300 \n1 4 0.25 6 \n",
      " x empty y z\n0 1.5  -2 300\n1 4  0.25 6\n",
      " id x y z\n0 1.5 -2 300 \n1 4 0.25 6 \n",
  });
  expect_refusals({{" x y z empty\n3 1.5 -2 300 \n8 4 0.25 6 \n", "in:1: the header does not"}});
}

TEST(Table, RefusesAFirstRowThatRunsTogether) {
  for (const std::string row : {"-100.000-100.000-100.000", "1000.0001000.0001000.000",
                                "0.1E+01-0.1E+01-0.1E+01", "-100-100-100"}) {
    EXPECT_THAT(refusal(row + "\n 1.0 2.0 2.0\n"), HasSubstr("in:1: expected 3 columns")) << row;
  }
  for (const std::string date : {"2024-01-05", "5.1.2024"}) {
    EXPECT_EQ(read(date + "\n1 2 3\n").size(), 1U) << date;
  }
}

TEST(Table, MayBeEmpty) {
  for (const char* file : {"", "\n\n", "# nothing\n", "x,y,z\n"}) {
    EXPECT_EQ(read(file).size(), 0U) << file;
    EXPECT_THAT(read(file).notes, ElementsAre("in: holds no points"));
  }
}

TEST(Table, RefusesAmbiguousColumnsUntilTheyAreChosen) {
  for (const char* file :
       {"7 1 2 3\n", "a,b,c,d\n7,1,2,3\n", "x,X,y,z\n7,1,2,3\n", "t,x,y,height\n7,1,2,3\n"}) {
    EXPECT_THAT(refusal(file), HasSubstr("ambiguous")) << file;
    EXPECT_EQ(read(file, {.columns = {"2", "3", "4"}}).coordinates, (Values{1, 2, 3})) << file;
  }
  EXPECT_EQ(read("x y\nrow1 1 2\n", {.columns = {"2", "3"}}).coordinates, (Values{1, 2}));
  EXPECT_EQ(read("a,B,c\n1,2,3\n", {.columns = {"c", "b"}}).coordinates, (Values{3, 2}));
}

TEST(Table, RefusesColumnsThatAreNotThere) {
  const std::string file = "a,b,c\n1,2,3\n";
  EXPECT_THAT(refusal(file, {.columns = {"0", "1"}}), HasSubstr("from 1 to 3"));
  EXPECT_THAT(refusal(file, {.columns = {"1", "4"}}), HasSubstr("from 1 to 3"));
  EXPECT_THAT(refusal(file, {.columns = {"a", "q"}}), HasSubstr("'q'"));
  EXPECT_THAT(refusal(file, {.columns = {"a", "1"}}), HasSubstr("twice"));
  EXPECT_THAT(refusal(file, {.columns = {"a"}}), HasSubstr("two or three"));
  EXPECT_THAT(refusal(file, {.frame = 1}), HasSubstr("no frame 1"));
}

TEST(Table, ReadsRadiiOnRequest) {
  EXPECT_THAT(read("Radius,x,y\n9,1,2\n").radii, IsEmpty());
  EXPECT_THAT(read("Radius,x,y\n9,1,2\n", {.radii = true}).radii, ElementsAre(9));
  EXPECT_THAT(read("1 2 3 9\n", {.columns = {"1", "2", "3", "4"}, .radii = true}).radii,
              ElementsAre(9));
  EXPECT_THAT(read("x,y,Diameter (mm)\n1,2,9\n", {.radii = true}).radii, ElementsAre(4.5));
  EXPECT_THAT(refusal("1 2 3\n", {.radii = true}), HasSubstr("'radius'"));
  EXPECT_THAT(refusal("a,b,radius\n1,2,9\n", {.radii = true}), HasSubstr("a coordinate too"));
  EXPECT_EQ(read("a,b,radius\n1,2,9\n", {.columns = {"a", "b"}, .radii = true}).dimensions, 2);
}

TEST(Table, RefusesBadRowsWithTheirLine) {
  expect_refusals({
      {"1 2 3\r\n\r\n4 nan 6\r\n", "in:3: 'nan' is not a finite number"},
      {"NaN NaN NaN\n4 5 6\n", "in:1: 'NaN' is not a finite number"},
      {"1 2 3\n4 -inf 6\n", "in:2: '-inf' is not a finite number"},
      {"1 2 3\n4 1e999 6\n", "in:2: '1e999' is not a finite number"},
      {"1 2 3\n4 5\n7 8 9\n", "in:2: expected 3 columns"},
      {"1 2\n4 5 6\n7 8 9\n", "in:1: expected 3 columns"},
      {"1 2 3\n4 5 6\n7 8 9 1\n", "in:3: expected 3 columns"},
      {"1,2,3\n4 5 6\n7 8 9\n", "in:1: expected 3 columns"},
      {"1,2,3\n4,,6\n", "in:2: a value is missing"},
      {"1 oops 3\n4 5 6\n", "in:1: 'oops' is not a number"},
      {"x,y,z\nNA,NA,NA\n4,5,6\n", "in:2: 'NA' is not a number"},
      {"1,2,3\n#N/A,5,6\n", "in:2: '#N/A' is not a number"},
      {"x,y,z\n1,2,3\nx,y,z\n4,5,6\n", "in:3: 'x' is not a number"},
      {"1,2,3\n4,5,\"6\n", "in:2: a quote is not closed"},
      {"1.5;2;3\n1,234;5;6\n", "in:2: '1,234' differs from earlier numbers"},
      {"1;2;3\n1.234,5;5;6\n", "in:2: '1.234,5' is not a number; thousands"},
      {"x;y;z\n1.047,2;4,3;2.001,5\n", "in:2: '1.047,2' is not a number; thousands"},
      {"1;2;3\n1\u00A0047,2;4;5\n", "in:2: '1\\xc2\\xa0047,2' is not a number; thousands"},
      {"1 2 3\n4 ***** 6\n", "in:2: '*****' is not a number; Fortran"},
      {"1 2 3\n4 5-1 6\n", "in:2: '5-1' is not a number"},
      {"1 2 3\n4 5D 6\n", "in:2: '5D' is not a number"},
      {"1 2 3\n4 5e1D1 6\n", "in:2: '5e1D1' is not a number"},
      {"s,x,y\na,1,2\n\"b,3,4\nc,5,6\n\"d\",7,8\n", "in:3: a quote is not closed"},
      {"4000000000\n1 2 3\n4 5 6\n", "in:1: announces 4000000000 points, more than"},
      {"x y z\n0.5 1 2 3\n", "in:1: the header does not have one name for each"},
      {"x y z\n0 1 2 3\n7 4 5 6\n", "in:1: the header does not have one name for each"},
      {"x;y;z\n1 047,2;4;5\n", "in:2: '1 047,2' is not a number; thousands"},
      {"1.5-102.5 3.5\n1 2 3\n", "in:1: expected 3 columns"},
      {"# x, y, z of each grain\n1,2,3\n", "in:1: the columns are ambiguous"},
      {"1 2 3m\n4 5 6m\n", "in:1: the columns are ambiguous"},
      {"x,y,z\n1,5,2,5,3,5\n", "in:1: the header does not have one name for each"},
      {"0,1,2\n0.5,1.5,2.5\n", "in:1: '0,1,2' may be column labels or a point"},
      {"0;1;2\n0,5;1,5;2,5\n", "in:1: '0;1;2' may be column labels or a point"},
      {"3\n1 2 3\n4 5 6\n", "in:1: announces 3 points, but 2 follow"},
      {"# index of points\n1 2 3\n", "in:1: the columns are ambiguous"},
      {"id,x,y\n1,2,3\nTotal,2,3\n", "in:3: a row labelled 'Total'"},
      {"just some words\n", "in:1: expected rows of two or three numbers"},
  });
}

TEST(Table, RefusesOtherFormatsByName) {
  expect_refusals({
      {"\x1F\x8B\x08", "in: gzip files are not read; pipe it through zcat"},
      {"LASF", "in: LAS files are not read"},
      {"# vtk DataFile Version 3.0\n1 2 3\n", "in: VTK files are not read"},
      {"Water\n\n1 atoms\n0 9 xlo xhi\n\nAtoms\n\n1 1 1 2 3\n", "in:4: LAMMPS data files are not"},
  });
  EXPECT_THAT(refusal("v 1 2 3\nf 1 1 1\n", {}, "mesh.obj"), HasSubstr(".obj files are not read"));
  EXPECT_THAT(refusal("", {}, "empty.npy"), HasSubstr("does not begin as a .npy file"));
}

TEST(Table, RoundsOnceToTheRequestedPrecision) {
  // Just above the midpoint of two floats. By way of double it would land on it, and round down.
  const std::string file = "1.00000005960464477539062500001 0\n";
  EXPECT_EQ(read<float>(file).coordinates[0], std::nextafter(1.0F, 2.0F));
  EXPECT_EQ(io::PointFile("in", file).stored_precision(), io::RealType::float64);
  EXPECT_THAT(refusal<float>("1e39 0\n"), HasSubstr("too large for float"));
  EXPECT_THAT(read<float>("1e-60 1\n").coordinates, ElementsAre(0, 1));
}

TEST(Table, ChecksRowsBeyondThoseThatSetItsShape) {
  std::string rows;
  for (int i = 0; i < 500; ++i) rows += "1;2;\n";
  EXPECT_EQ(read(rows + "0,5;2;\n").coordinates[1000], 0.5);
  EXPECT_THAT(refusal(rows + "1;2;3\n"), HasSubstr("in:501: expected 2 columns"));
}

}  // namespace
}  // namespace kith::test
