#include "reading.hpp"
#include "scratch_folder.hpp"

namespace kith::test {
namespace {

namespace fs = std::filesystem;

void write_two_pairs(const fs::path& path, std::span<const fs::path> inputs = {}) {
  io::PairWriter writer(path, 2, inputs);
  writer.add(7, 4294967295U);
  writer.add(0, 258);
  writer.commit();
}

TEST(PairWriter, WritesCsv) {
  const ScratchFolder folder;
  write_two_pairs(folder.write("pairs.CSV", "an older and longer file, which is replaced"));
  EXPECT_EQ(contents_of(folder.path("pairs.CSV")), "i,j\n7,4294967295\n0,258\n");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(PairWriter, WritesNpy) {
  const ScratchFolder folder;
  write_two_pairs(folder.path("pairs.npy"));
  std::string header = std::string("\x93NUMPY\1\0\x76\0", 10) +
                       "{'descr': '<u4', 'fortran_order': False, 'shape': (2, 2), }";
  header.resize(127, ' ');
  EXPECT_EQ(contents_of(folder.path("pairs.npy")),
            header + '\n' + binary({7U, 4294967295U, 0U, 258U}));
}

TEST(PairWriter, WritesShiftsAsSignedIntegers) {
  const ScratchFolder folder;
  for (const char* name : {"pairs.npy", "pairs.csv"}) {
    io::PairWriter writer(folder.path(name), 1, {}, {.shifts = true});
    writer.add(7, 4294967295U, std::array{-1, 0, -2147483647 - 1});
    writer.commit();
  }
  EXPECT_EQ(contents_of(folder.path("pairs.csv")), "i,j,sa,sb,sc\n7,4294967295,-1,0,-2147483648\n");
  const std::string array = contents_of(folder.path("pairs.npy"));
  EXPECT_THAT(array, HasSubstr("{'descr': '<i8', 'fortran_order': False, 'shape': (1, 5), }"));
  EXPECT_EQ(array.substr(128), binary<std::int64_t>({7, 4294967295, -1, 0, -2147483648}));
}

TEST(PairWriter, WritesDistancesExactly) {
  const ScratchFolder folder;
  constexpr double longest_text = -2.2250738585072014e-308;
  for (const char* name : {"pairs.npy", "pairs.csv"}) {
    io::PairWriter writer(folder.path(name), 2, {}, {.distances = true});
    writer.add(4294967295U, 1000000, {}, 0.1);
    writer.add(0, 1, {}, longest_text);
    writer.commit();
  }
  EXPECT_EQ(contents_of(folder.path("pairs.csv")),
            "i,j,distance\n4294967295,1000000,0.1\n0,1,-2.2250738585072014e-308\n");
  const std::string array = contents_of(folder.path("pairs.npy"));
  EXPECT_THAT(array, HasSubstr("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }"));
  EXPECT_EQ(array.substr(128), binary<double>({4294967295, 1000000, 0.1, 0, 1, longest_text}));
}

TEST(WriteLabels, WritesOneColumnWithNoiseAsMinusOne) {
  const ScratchFolder folder;
  for (const char* name : {"labels.npy", "labels.csv"}) {
    io::write_labels(folder.path(name), std::array{0U, 4294967295U, 2147483645U});
  }
  EXPECT_EQ(contents_of(folder.path("labels.csv")), "label\n0\n-1\n2147483645\n");
  const std::string array = contents_of(folder.path("labels.npy"));
  EXPECT_THAT(array, HasSubstr("{'descr': '<i8', 'fortran_order': False, 'shape': (3,), }"));
  EXPECT_EQ(array.substr(128), binary<std::int64_t>({0, -1, 2147483645}));
}

TEST(PairWriter, RefusesRowsOfAnotherWidth) {
  const ScratchFolder folder;
  io::PairWriter plain(folder.path("plain.csv"), 1);
  EXPECT_THROW(plain.add(0, 1, std::array{0, 0, 0}), std::logic_error);
  EXPECT_THROW(plain.add(0, 1, {}, 0.5), std::logic_error);
  io::PairWriter shifted(folder.path("shifted.csv"), 1, {}, {.shifts = true});
  EXPECT_THROW(shifted.add(0, 1), std::logic_error);
}

TEST(PairWriter, LongListsReadBack) {
  const ScratchFolder folder;
  for (const char* name : {"pairs.npy", "pairs.csv"}) {
    constexpr Index rows = 30000;
    io::PairWriter writer(folder.path(name), rows);
    Values expected;
    for (Index i = 0; i < rows; ++i) {
      writer.add(i, rows - i);
      expected.push_back(i);
      expected.push_back(rows - i);
    }
    writer.commit();
    EXPECT_EQ(io::PointFile(folder.path(name)).read<double>().coordinates, expected);
  }
}

TEST(PairWriter, AnUnfinishedListLeavesTheOldFile) {
  const ScratchFolder folder;
  const std::string path = folder.write("pairs.csv", "old");
  {
    io::PairWriter writer(path, 100000);
    for (Index i = 0; i < 50000; ++i) writer.add(i, i);
    EXPECT_THROW(writer.commit(), std::logic_error);
  }
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(PairWriter, NeverReplacesAnInputUnderAnyName) {
  const ScratchFolder folder;
  const std::array<fs::path, 1> inputs{folder.write("in.csv", "1,2,3\n")};
  fs::create_symlink(inputs[0], folder.path("soft.csv"));
  fs::create_hard_link(inputs[0], folder.path("hard.csv"));
  for (const char* name : {"in.csv", "./in.csv", "soft.csv", "hard.csv"}) {
    EXPECT_THROW(write_two_pairs(folder.path(name), inputs), io::FileError) << name;
  }
  EXPECT_EQ(contents_of(inputs[0]), "1,2,3\n");
}

TEST(PairWriter, RefusesPathsThatItCannotWrite) {
  const ScratchFolder folder;
  fs::create_directory(folder.path("folder.csv"));
  for (const char* name : {"pairs.txt", "missing/pairs.csv", "folder.csv"}) {
    EXPECT_THROW(io::TableWriter::check_path(folder.path(name)), io::FileError) << name;
    EXPECT_THROW(write_two_pairs(folder.path(name)), io::FileError) << name;
  }
  EXPECT_EQ(folder.file_count(), 1);
}

TEST(PointFile, RefusesPathsThatItCannotRead) {
  const ScratchFolder folder;
  EXPECT_THROW(io::PointFile{folder.path("missing.csv")}, io::FileError);
  EXPECT_THROW(io::PointFile{folder.path(".")}, io::FileError);
}

}  // namespace
}  // namespace kith::test
