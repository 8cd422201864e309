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
  EXPECT_THAT(read("1 0.5 2\n2 4 5\n3 1 1\n4 9 9\n").notes, ElementsAre(HasSubstr("counts the")));
  EXPECT_THAT(read("0 1 2\n0.5 1.5 2.5\n").notes, ElementsAre(HasSubstr("not as column labels")));
  EXPECT_THAT(read("0,1,2\n5,7,9\n").notes, ElementsAre(HasSubstr("not as column labels")));
  EXPECT_THAT(read("1 0 0\n2 0 0\n3 0 0\n4 0 0\n").notes, IsEmpty());
  EXPECT_THAT(read("x y z\n0 1 2 3\n1 4 5 6\n2 7 8 9\n").notes,
              ElementsAre(HasSubstr("labels the rows")));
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
