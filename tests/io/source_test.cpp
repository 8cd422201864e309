// How bytes reach the readers: in blocks, from files and pipes, in any encoding, with progress.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <thread>

#include "reading.hpp"
#include "scratch_folder.hpp"

namespace kith::test {
namespace {

constexpr std::size_t block = std::size_t{1} << 16U;  // as the library reads them

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes = binary({u'\uFEFF'}, order);
  for (const char16_t unit : text) bytes += binary({unit}, order);
  return bytes;
}

TEST(Source, ABlockMayEndAnywhere) {
  for (const std::string text : {"x,y,z\r\n1.5,2,3\r\n\r\n4,5,6\r\n", "x y z\r1.5 2 3\r\r4 5 6\r",
                                 "2\ncomment\nC 1.5 2 3\nC 4 5 6\n"}) {
    for (std::size_t cut = 0; cut <= text.size(); ++cut) {
      const std::string file = std::string(block - cut - 1, '#') + '\n' + text;
      EXPECT_THAT(read(file).coordinates, ElementsAre(1.5, 2, 3, 4, 5, 6)) << cut << text;
      EXPECT_THAT(refusal(file + "oops"), testing::StartsWith("in:6: ")) << cut << text;
    }
  }
}

TEST(Source, BinaryDataSpansBlocks) {
  constexpr int count = 9000;
  Values expected;
  std::string rows;
  std::string records;
  std::array<std::string, 3> columns;
  for (int i = 0; i < 3 * count; ++i) {
    const std::string value = binary<double>({static_cast<double>(i)});
    expected.push_back(i);
    rows += value;
    columns.at(i % 3) += value;
    records += i % 3 == 1 ? "\1?" + value : value;
  }
  EXPECT_EQ(read(npy("<f8", "(9000, 3)", rows)).coordinates, expected);
  EXPECT_EQ(read(npy("<f8", "(9000, 3)", columns[0] + columns[1] + columns[2], true)).coordinates,
            expected);
  EXPECT_EQ(read("ply\nformat binary_little_endian 1.0\nelement vertex 9000\nproperty double x\n"
                 "property list uchar char tags\nproperty double y\nproperty double z\n"
                 "end_header\n" +
                 records)
                .coordinates,
            expected);
}

TEST(Source, ReadsUtf16) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    // The emoji takes two units, and a block ends between them.
    const std::u16string text =
        std::u16string((block / 2) - 2, u'#') + u"\U0001F600\r\ny (\u00B5m)\tx\r\n2\t\u22121\r\n";
    EXPECT_THAT(read(utf16(text, order)).coordinates, ElementsAre(-1, 2));
    EXPECT_THAT(refusal(utf16(u"1 2\n", order) + '3'), HasSubstr("UTF-16 text is damaged"));
  }
}

TEST(Source, RefusesWhatIsNotText) {
  expect_refusals({
      {utf16(u"1 2\n", std::endian::little).substr(2), "in:1: has a zero byte"},
      {repeated("1 2 3\n", 20000) + std::string(9, '\0'), "in:20001: has a zero byte"},
      {std::string(17 << 20, '1'), "in:1: the line is longer than 16 MiB"},
  });
}

TEST(Source, ReadsAPipeMoreThanOnce) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const std::string text = repeated("1\n\nC 1 2 3\n", 20000) + "1\n\nC 4 5 6\n";
  const std::jthread writer([&] {
    EXPECT_EQ(write(ends[1], text.data(), text.size()), std::ssize(text));
    close(ends[1]);
  });
  const io::PointFile file("/dev/fd/" + std::to_string(ends[0]));
  close(ends[0]);
  EXPECT_THAT(file.read<double>({.frame = 20000}).coordinates, ElementsAre(4, 5, 6));
  EXPECT_THAT(file.read<double>().coordinates, ElementsAre(1, 2, 3));
}

TEST(Source, SaysSoIfTheFileShrinks) {
  const ScratchFolder folder;
  const std::string path = folder.write("in.txt", repeated("1 2 3\n", 20000));
  const io::PointFile file(path);
  std::filesystem::resize_file(path, 600);
  EXPECT_THAT([&] { std::ignore = file.read<double>(); },
              testing::ThrowsMessage<io::FileError>(HasSubstr("cut short")));
}

// The files below are a terabyte long, and all but their start is a hole that takes no disk.
constexpr std::uint64_t terabyte = std::uint64_t{1} << 40U;

TEST(Source, OneFrameOfAHugeTrajectoryCostsOnlyThatFrame) {
  const ScratchFolder folder;
  const std::string text = folder.write("in.xyz", "1\n\nC 1 2 3\n1\n\nC 4 5 6\n1\n");
  std::filesystem::resize_file(text, terabyte);
  EXPECT_THAT(io::PointFile(text).read<float>({.frame = 1}).coordinates, ElementsAre(4, 5, 6));

  const std::string header = npy("<f4", "(137438953472, 1, 2)", "");
  const std::string array = folder.write("in.npy", header + binary<float>({1, 2, 3, 4}));
  std::filesystem::resize_file(array, header.size() + terabyte);
  EXPECT_THAT(io::PointFile(array).read<float>({.frame = 1}).coordinates, ElementsAre(3, 4));
}

TEST(Source, RefusesMorePointsThanMemoryHolds) {
  const ScratchFolder folder;
  const std::string header = npy("|u1", "(549755813888, 2)", "");
  const std::string path = folder.write("in.npy", header);
  std::filesystem::resize_file(path, header.size() + terabyte);
  EXPECT_THAT([&] { std::ignore = io::PointFile(path).read<double>(); },
              testing::ThrowsMessage<io::FileError>(HasSubstr("the free memory holds only")));
}

TEST(Source, CountsFramesOnlySoFar) {
  const std::string frame = "1\n" + std::string(1 << 20, 'c') + "\nC 1 2 3\n";
  EXPECT_THAT(read(repeated(frame, 67)).notes, ElementsAre(HasSubstr("first of more than 65 ")));
}

TEST(Progress, FollowsAReadToTheEndOfTheFile) {
  const ScratchFolder folder;
  const std::string path = folder.write("in.txt", repeated("1 2 3\n", 50000));
  std::vector<std::uint64_t> positions;
  const io::PointFile file(path, [&](const io::ReadProgress& progress) {
    EXPECT_EQ(progress.file, path);
    EXPECT_EQ(progress.size, 300000U);
    positions.push_back(progress.position);
  });
  EXPECT_EQ(file.read<float>().size(), 50000U);
  EXPECT_THAT(positions,
              testing::Contains(testing::AllOf(testing::Gt(100000U), testing::Lt(200000U))));
  EXPECT_EQ(positions.back(), 300000U);
}

void report_progress(std::FILE* stream, std::chrono::milliseconds delay) {
  io::TerminalProgress(stream,
                       delay)({.file = "a/b.xyz", .position = 2'000'000, .size = 8'000'000});
  std::fputs(".", stream);
  std::fclose(stream);
}

std::string progress_on_a_terminal(std::chrono::milliseconds delay) {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  std::array<char, 64> name{};
  if (unlockpt(screen) != 0 || ptsname_r(screen, name.data(), name.size()) != 0) return "no pty";
  report_progress(fdopen(open(name.data(), O_WRONLY | O_NOCTTY), "w"), delay);
  std::string shown;
  for (char c = 0; ::read(screen, &c, 1) == 1 && c != '\n';) shown += c;
  close(screen);
  return shown;
}

TEST(Progress, AppearsOnlyOnATerminalAndOnlyForALongRead) {
  const std::string line = "reading 'b.xyz': 25% of 8 MB";
  EXPECT_EQ(progress_on_a_terminal({}), '\r' + line + '\r' + std::string(line.size(), ' ') + "\r.");
  EXPECT_EQ(progress_on_a_terminal(std::chrono::hours(1)), ".");
  const ScratchFolder folder;
  report_progress(std::fopen(folder.path("log").c_str(), "w"), {});
  EXPECT_EQ(contents_of(folder.path("log")), ".");
}

}  // namespace
}  // namespace kith::test
