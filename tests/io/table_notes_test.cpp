#include "reading.hpp"

namespace kith::test {
namespace {

TEST(Table, NotesWhatItAssumed) {
  EXPECT_THAT(read("# comment\nx y z\n1 2 3\n").notes, IsEmpty());
  EXPECT_THAT(read("# fcc, lattice=4.05 A\n1 2 3\n").notes, IsEmpty());
  EXPECT_THAT(read("1,2,\n3,4,\n").notes, ElementsAre(HasSubstr("column 3 is empty")));
  EXPECT_THAT(read("Scan\n1 2 3\n").notes, ElementsAre("in:1: passed over 'Scan' as a title"));
  EXPECT_THAT(read("a,b,c\n1,2,3\n").notes, ElementsAre(HasSubstr("'a', 'b', 'c'")));
  EXPECT_THAT(read("x,y,mass\n1,2,3\n").notes, ElementsAre(HasSubstr("two-dimensional")));
  EXPECT_THAT(read("1,234\t5,678\n").notes, ElementsAre(HasSubstr("decimal marks")));
  EXPECT_THAT(read("x,y,z\n#1,1,2\n2,3,4\n#3,5,6\n# end\n").notes,
              ElementsAre(HasSubstr("in:2: passed over '#1,1,2' and 1 more as comments")));
  EXPECT_THAT(read("x,y,s\n1,2,a\n3,4,\"b\nc\"\n").notes, ElementsAre(HasSubstr("in:3: joined")));
  EXPECT_THAT(read("1 0.5 2\n2 4 5\n3 1 1\n4 9 9\n").notes, ElementsAre(HasSubstr("may label")));
  EXPECT_THAT(read("0 1 2\n0.5 1.5 2.5\n").notes, ElementsAre(HasSubstr("not as column labels")));
  EXPECT_THAT(read("0,1,2\n5,7,9\n").notes, ElementsAre(HasSubstr("not as column labels")));
  EXPECT_THAT(read("1 0 0\n2 0 0\n3 0 0\n4 0 0\n").notes, IsEmpty());
  EXPECT_THAT(read("x y z\n0 3 2 1\n1 4 5 6\n2 7 8 9\n").notes,
              ElementsAre(HasSubstr("labels the rows")));
}

TEST(Table, NotesAnIndexThatMayHaveBeenTakenForX) {
  for (const char* file : {"0,7,2\n1,4,5\n2,1,1\n3,9,9\n", "3,7,2\n8,4,5\n9,1,1\n40,9,9\n",
                           "8,0.5,2\n3,4,5.5\n40,1,1\n9,9,9\n"}) {
    EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("column 1 as x, though"))) << file;
    EXPECT_THAT(read(file, {.columns = {"1", "2", "3"}}).notes, IsEmpty()) << file;
    EXPECT_THAT(read(std::string("x,y,z\n") + file).notes, IsEmpty()) << file;
  }
  EXPECT_THAT(read("8,7,2\n3,4,5\n40,1,1\n9,9,9\n").notes, IsEmpty());
}

TEST(Table, NeverTakesPandasLabelsForAPointInSilence) {
  const io::ReadOptions after_index{.columns = {"2", "3", "4"}};
  for (const char* file : {"particle,0,1,2\n7,1.5,2.5,3.5\n", ",0,1,2,kind\n7,1.5,2.5,3.5,a\n"}) {
    const auto points = read(file, after_index);
    EXPECT_EQ(points.coordinates, (Values{1.5, 2.5, 3.5})) << file;
    EXPECT_THAT(points.notes, ElementsAre(HasSubstr("as column labels, not as a point"))) << file;
  }
  EXPECT_EQ(read("0,1,2,mass\n1.5,2.5,3.5,9\n", {.columns = {"1", "2", "3"}}).size(), 1U);
  EXPECT_THAT(refusal("0,1,2,kind\n1.5,2.5,3.5,a\n"), HasSubstr("may be column labels"));
  EXPECT_THAT(refusal("0,,1\n1.5,2.5,3.5\n"), HasSubstr("in:1: a value is missing"));
  for (const char* file : {"0 1 2\n5 7 9\n", "0 1 2 kind\n1.5 2.5 3.5 a\n"}) {
    EXPECT_THAT(read(file).notes, ElementsAre(HasSubstr("not as column labels"))) << file;
  }
}

TEST(Table, NotesThatFramesAreMerged) {
  for (const std::string name : {"frame", "Step", "time (s)"}) {
    EXPECT_THAT(read(name + ",x,y,z\n0,1,2,3\n0,4,5,6\n1,1,2,3\n2,1,2,3\n", {.frame = 0}).notes,
                ElementsAre(testing::ContainsRegex("in:4: the column .* one set of points")));
    EXPECT_THAT(read(name + ",x,y,z\n5,1,2,3\n5,4,5,6\n").notes, IsEmpty());
  }
  EXPECT_THAT(read("# t=0\n1 2 3\n\n\n# t=1\n4 5 6\n").notes,
              ElementsAre(HasSubstr("in:6: a new block")));
  EXPECT_THAT(read("\n\n1 2 3\n\n4 5 6\n\n\n").notes, IsEmpty());
}

TEST(Table, NotesALastRowThatMayBeCut) {
  for (const char* file : {"0.000 2.000\n10.000 1", "0.0,2.000\n1.0,100.00", "100 200\n300 4"}) {
    EXPECT_THAT(read(file).notes,
                ElementsAre("in:2: the line has no ending, so it may be cut short"));
  }
  for (const char* file : {"0.0 -12.0\n1.0 1.0", "0.0 2.000\n1.0 1\n", "1 2\n3 4", "1 2"}) {
    EXPECT_THAT(read(file).notes, IsEmpty()) << file;
  }
}

}  // namespace
}  // namespace kith::test
