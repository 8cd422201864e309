// Printing and VTK files.
#include <iomanip>
#include <numeric>

#include "io/scratch_folder.hpp"
#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {
namespace {

TEST(RadixTreePrinting, DrawsOneLineForEachLeaf) {
  on_every_target([](Context& context) {
    Flags ids(15);
    std::iota(ids.begin(), ids.end(), 0);
    EXPECT_EQ(field_to_string(nine_point_tree(context), upload(context, ids)),
              "0 -+- 3 -+- 1 -+- 7\n"
              "   |     |     `- 8\n"
              "   |     `- 2 -+- 9\n"
              "   |           `- 10\n"
              "   `- 4 -+- 11\n"
              "         `- 5 -+- 6 -+- 12\n"
              "               |     `- 13\n"
              "               `- 14\n");
  });
}

TEST(RadixTreePrinting, TakesAnyPrintableTypeAndTheStreamsFormat) {
  Context& context = contexts().back();
  const SmallTree tree = nine_point_tree(context, {.reduction = 3});
  EXPECT_EQ(field_to_string(tree, std::vector<std::string>{"é|", "a\nb", ""}),
            "é| -+- a b\n    `- \n");
  std::ostringstream text;
  print_field(text << std::setprecision(2), tree,
              Field(upload(context, std::vector{1.234, 2.0, 3.0, 4.0, 5.0, 6.0}), 2));
  EXPECT_EQ(text.str(), "1.2,2 -+- 3,4\n       `- 5,6\n");
  EXPECT_THAT([&] { (void)field_to_string(tree, Ids(4)); }, is_refused("'field' has 4 entries"));
}

class RadixTreeVtk : public ::testing::Test {
 protected:
  /// The appended values of the array whose XML attributes start with `attributes`.
  template <Portable V>
  std::vector<V> array(const std::string& attributes) const {
    const std::string text = test::contents_of(path);
    const std::size_t element = text.find("<DataArray " + attributes);
    if (element == std::string::npos) return {};
    const std::size_t offset = std::stoul(text.substr(text.find("offset=\"", element) + 8));
    const char* const data = &text[text.find('_', text.find("<AppendedData")) + 1 + offset];
    std::uint64_t length = 0;
    std::memcpy(&length, data, 8);
    std::vector<V> values(length / sizeof(V));
    std::memcpy(values.data(), data + 8, length);
    return values;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder.path("tree.vtu");
};

TEST_F(RadixTreeVtk, HoldsTheBoxesAndFieldsOfATree) {
  struct Moment {
    double mass;
    Vec3<float> centre;
  };
  Context& context = contexts().back();
  const SmallTree tree = nine_point_tree(context, {.reduction = 2});
  write_vtk(path, tree,
            {{"a<b> & \"é\"\n", Field(upload(context, Ids{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}), 2)},
             {"centre", std::vector(5, Moment{1, {2, 3, 4}}), &Moment::centre}});
  const auto corners =
      array<Vec3<float>>(R"(type="Float32" Name="corners" NumberOfComponents="3")");
  ASSERT_EQ(corners.size(), 40);
  EXPECT_EQ(
      std::vector(corners.begin() + 8, corners.begin() + 16),
      (std::vector<Vec3<float>>{
          {4, 0, 0}, {8, 0, 0}, {8, 8, 0}, {4, 8, 0}, {4, 0, 8}, {8, 0, 8}, {8, 8, 8}, {4, 8, 8}}));
  EXPECT_THAT(array<std::int64_t>(R"(type="Int64" Name="offsets")"),
              ElementsAre(8, 16, 24, 32, 40));
  EXPECT_EQ(array<std::uint8_t>(R"(type="UInt8" Name="types")"), Flags(5, 12));
  EXPECT_EQ(array<std::uint8_t>(R"(type="UInt8" Name="depth")"), (Flags{0, 1, 1, 2, 2}));
  EXPECT_EQ(array<std::uint8_t>(R"(type="UInt8" Name="leaf")"), (Flags{0, 0, 1, 1, 1}));
  EXPECT_EQ(
      array<Index>(
          R"(type="UInt32" Name="a&#60;b&#62; &#38; &#34;é&#34;&#10;" NumberOfComponents="2")"),
      (Ids{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
  EXPECT_EQ(array<Vec3<float>>(R"(type="Float32" Name="centre" NumberOfComponents="3")"),
            std::vector(5, Vec3<float>{2, 3, 4}));
}

TEST_F(RadixTreeVtk, TakesPlainBoxesAndRefusesBadArraysBeforeWriting) {
  const std::vector<Box<std::int64_t>> boxes{Box<std::int64_t>::empty(), {{-1, 2, 3}, {4, 5, 6}}};
  const auto write = [&](const std::string& name, std::size_t count) {
    write_vtk(path, boxes, {{"first", Ids(2)}, {name, Ids(count)}});
  };
  EXPECT_THAT([&] { write("second", 3); }, is_refused("arrays[1] has 3 entries but there are 2"));
  for (const char* name : {"", "first", "\x01", "\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xFF"})
    EXPECT_THAT([&] { write(name, 2); }, is_refused("arrays[1] has a"));
  EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_THROW(write_vtk(path / "inside.vtu", boxes), std::ios_base::failure);
  write("second", 2);
  EXPECT_EQ(array<Vec3<double>>(R"(type="Float64" Name="corners")").at(6),
            (Vec3<double>{-1, 2, 3}));
}

}  // namespace
}  // namespace kith::testing::karras
