#include <limits>

#include "reading.hpp"

namespace kith::test {
namespace {

/// The header of a mesh, whose body starts on line 10.
std::string mesh(const std::string& format, const std::string& vertices, const std::string& faces) {
  return "ply\nformat " + format + " 1.0\nelement vertex " + vertices +
         "\nproperty float x\nproperty float y\nproperty float z\nelement face " + faces +
         "\nproperty list uchar int vertex_indices\nend_header\n";
}

/// A list comes before the vertices and another among their properties, which are out of order.
std::string awkward(const std::string& format) {
  return "ply\r\nformat " + format +
         " 1.0\r\ncomment element vertex 9\r\nobj_info scan\r\n"
         "element edge 1\r\nproperty list uint8 int16 ends\r\n"
         "element vertex 1\r\nproperty short z\r\nproperty list uchar float weights\r\n"
         "property double x\r\nproperty float32 y\r\nproperty uchar radius\r\nend_header\r\n";
}

std::string awkward_body(std::endian order) {
  return binary<char>({2}) + binary<std::int16_t>({7, 8, -3}, order) + binary<char>({1}) +
         binary<float>({9}, order) + binary<double>({1}, order) + binary<float>({2}, order) +
         binary<char>({4});
}

TEST(Ply, FindsCoordinatesAmongOtherPropertiesAndElements) {
  for (const std::string& file : {
           awkward("ascii") + "2 7 8\r\n-3 1 9 1 2 4\r\n",
           awkward("binary_little_endian") + awkward_body(std::endian::little),
           awkward("binary_big_endian") + awkward_body(std::endian::big),
       }) {
    const auto points = read(file, {.radii = true});
    EXPECT_EQ(points.coordinates, (Values{1, 2, -3})) << file;
    EXPECT_THAT(points.radii, ElementsAre(4));
    EXPECT_EQ(read(file, {.columns = {"z", "x"}}).coordinates, (Values{-3, 1}));
    EXPECT_THAT(refusal(file, {.columns = {"x", "weights"}}), HasSubstr("is a list"));
    EXPECT_EQ(io::PointFile("in", file).stored_precision(), io::RealType::float64);
  }
}

TEST(Ply, TextIsNotRoundedToItsDeclaredType) {
  const io::PointFile text("in", mesh("ascii", "1", "0") + "0.1 0.2 0.3");
  EXPECT_EQ(text.stored_precision(), io::RealType::float64);
  EXPECT_EQ(text.read<double>().coordinates, (Values{0.1, 0.2, 0.3}));
}

TEST(Ply, BinaryFloatsAreFloats) {
  const io::PointFile file("in", mesh("binary_little_endian", "1", "0") + binary({0.1F, 2.F, 3.F}));
  EXPECT_EQ(file.stored_precision(), io::RealType::float32);
  EXPECT_THAT(file.read<float>().coordinates, ElementsAre(0.1F, 2, 3));
}

TEST(Ply, WithoutZIsTwoDimensional) {
  const auto points = read(
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty int x\nproperty int y\nend_header\n1 2\n");
  EXPECT_EQ(points.dimensions, 2);
  EXPECT_EQ(points.coordinates, (Values{1, 2}));
}

TEST(Ply, RefusesBadHeaders) {
  expect_refusals({
      {"ply\nformat ascii 1.0\n", "in:2: the file ends before end_header"},
      {"ply\nformat ascii 1.0\nend_header\n", "in:3: the header must declare one element"},
      {"ply\nelement vertex 0\nend_header\n", "in:3: the header has no format line"},
      {"ply\nelement vertex 0\nproperty half x\n", "in:3: 'half' is not a PLY type"},
      {"ply\nproperty float x\n", "in:2: a PLY header cannot have"},
      {mesh("binary", "0", "0"), "in:2: the format must be"},
      {mesh("ascii", "-1", "0"), "in:3: expected 'element NAME COUNT'"},
  });
}

TEST(Ply, RefusesBodiesThatDisagreeWithTheHeader) {
  const std::string format = "binary_little_endian";
  const std::string vertex = binary<float>({1, 2, 3});
  expect_refusals({
      {mesh("ascii", "4000000000000", "0") + "1 2 3\n", "in:3: the header claims 4000000000000"},
      {mesh(format, "4000000000000", "0") + vertex, "in:3: the header claims 4000000000000"},
      {mesh("ascii", "2", "0") + "1.00 2.00 3.00\n", "in:3: the header claims 2"},
      {mesh("ascii", "2", "1") + "1.0 2.0 3.0\n3 0 0 0\n", "in:11: '3 0 0 0' does not match"},
      {mesh("ascii", "1", "0") + "1 2 3\n4 5 6\n", "in:11: the file goes on"},
      {mesh("ascii", "1", "0") + "1 nan 3\n", "in:10: 'nan' is not a finite number"},
      {mesh(format, "1", "0") + vertex + vertex, "in: 12 bytes follow"},
      {mesh(format, "1", "1") + vertex + "\3" + binary({0, 0}), "in:7: the header claims 1"},
      {mesh(format, "1", "0") + binary<float>({1, 2, std::numeric_limits<float>::infinity()}),
       "in: point 0 (counted from 0)"},
  });
}

}  // namespace
}  // namespace kith::test
