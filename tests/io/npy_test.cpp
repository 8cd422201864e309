#include <limits>

#include "reading.hpp"

namespace kith::test {
namespace {

constexpr std::endian big = std::endian::big;

std::string six_floats() { return binary<float>({1, 2, 3, 4, 5, -6}); }

TEST(Npy, ReadsEveryTypeByteOrderMemoryOrderAndVersion) {
  for (const std::string& file : {
           npy("<f4", "(2, 3)", six_floats()),
           npy("<f4", "(2L, 3L)", six_floats()),
           npy("<f4", "(2, 3)", six_floats(), false, 2),
           npy("<f4", "(2, 3)", six_floats(), false, 3),
           npy(">f4", "(2, 3)", binary<float>({1, 2, 3, 4, 5, -6}, big)),
           npy("<f8", "(2, 3)", binary<double>({1, 4, 2, 5, 3, -6}), true),
           npy(">f8", "(2, 3)", binary<double>({1, 4, 2, 5, 3, -6}, big), true),
           npy("<i8", "(2, 3)", binary<std::int64_t>({1, 2, 3, 4, 5, -6})),
           npy(">i2", "(2, 3)", binary<std::int16_t>({1, 2, 3, 4, 5, -6}, big)),
           npy("|i1", "(2, 3)", binary<std::int8_t>({1, 2, 3, 4, 5, -6})),
       }) {
    EXPECT_EQ(read(file).coordinates, (Values{1, 2, 3, 4, 5, -6})) << file;
  }
  EXPECT_THAT(read(npy("|u1", "(1, 2)", "\xFF\x80")).coordinates, ElementsAre(255, 128));
}

TEST(Npy, TakesDimensionsAndPrecisionFromTheArray) {
  const io::PointFile floats("in", npy("<f4", "(3, 2)", six_floats()));
  EXPECT_EQ(floats.read<float>().dimensions, 2);
  EXPECT_EQ(floats.stored_precision(), io::RealType::float32);
  EXPECT_EQ(io::PointFile("in", npy("<i4", "(0, 3)", "")).stored_precision(),
            io::RealType::float64);
  EXPECT_EQ(read(npy("<f8", "(0, 3)", "")).size(), 0U);
  EXPECT_EQ(read(npy("<f8", "(0,)", "")).size(), 0U);
}

TEST(Npy, WideArraysNeedColumns) {
  const std::string file = npy("<f4", "(1, 6)", six_floats());
  EXPECT_THAT(refusal(file), HasSubstr("--columns"));
  const auto points = read(file, {.columns = {"4", "5", "6", "1"}, .radii = true});
  EXPECT_EQ(points.coordinates, (Values{4, 5, -6}));
  EXPECT_THAT(points.radii, ElementsAre(1));
  EXPECT_THAT(refusal(npy("<f4", "(3, 4)", six_floats() + six_floats())), HasSubstr("transposed"));
}

TEST(Npy, AThirdAxisHoldsFrames) {
  const std::string data = binary<float>({0, 1, 2, 3, 4, 5, 6, 7});
  EXPECT_EQ(read(npy("<f4", "(2, 2, 2)", data), {.frame = 1}).coordinates, (Values{4, 5, 6, 7}));
  EXPECT_EQ(read(npy("<f4", "(2, 2, 2)", data, true), {.frame = 1}).coordinates,
            (Values{1, 5, 3, 7}));
  EXPECT_THAT(read(npy("<f4", "(2, 2, 2)", data)).notes, ElementsAre(HasSubstr("2 frames")));
}

TEST(Npy, RefusesBadFiles) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  expect_refusals({
      {npy("<f4", "(3, 3)", six_floats()), "in: the header claims more data"},
      {npy("<f4", "(4611686018427387906, 3)", six_floats()), "in: the header claims more data"},
      {npy("<f4", "(1, 3)", six_floats()), "in: the array takes 12 bytes, but 24 follow"},
      {npy("<f4", "(6,)", six_floats()), "in: the array has 1 axes"},
      {npy("<f4", "(-2, 3)", six_floats()), "in: the .npy header's shape has the extent '-2'"},
      {npy("<c8", "(1, 3)", six_floats()), "in: the array's type is '<c8'"},
      {npy("|O", "(2, 3)", six_floats()), "in: the array's type is '|O'"},
      {npy("<f4", "(2, 3)", six_floats(), false, 4), "in: version 4"},
      {npy("<f4", "(2, 3)", "").substr(0, 30), "in: the file ends inside"},
      {npy("<f4", "(2, 2)", binary<float>({1, 2, 3, nan})), "in: point 1 (counted from 0)"},
  });
  EXPECT_THAT(refusal<float>(npy("<f8", "(1, 2)", binary<double>({1, 1e300}))),
              HasSubstr("too large for float"));
}

}  // namespace
}  // namespace kith::test
