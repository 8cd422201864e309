// Writes VTK's XML format, version 1.0: a description of the arrays, then their raw bytes, each
// array after its length as a 64-bit number.
#include "kith/radixtree/karras/vtk.hpp"

#include <cstring>
#include <fstream>
#include <set>

namespace kith::detail {
namespace {

constexpr std::uint8_t vtk_hexahedron = 12;

/// The length of the UTF-8 character that starts `text`, or 0 unless XML 1.0 allows it.
std::size_t xml_character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 || lead == '\t' || lead == '\n' || lead == '\r' ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & 0x7FU >> length;
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
  const bool is_excluded = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return code >= least[length - 2] && code <= 0x10FFFF && !is_excluded ? length : 0;
}

/// As the value of an attribute, where a parser would also turn tabs and line ends into spaces.
std::string escaped(std::string_view name) {
  std::string text;
  for (const char byte : name)
    text += std::string_view("&<>\"'\t\n\r").find(byte) == std::string_view::npos
                ? std::string(1, byte)
                : describe("&#", int{byte}, ";");
  return text;
}

void check_arrays(const std::vector<VtkArray>& arrays, std::size_t boxes) {
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    const auto refuse = [i](const std::string& fault) {
      throw std::invalid_argument(describe("kith::write_vtk: arrays[", i, "] ", fault));
    };
    const std::string_view name = arrays[i].name;
    if (name.empty() || !names.insert(name).second) refuse("has an empty or repeated name");
    for (std::size_t at = 0, length = 0; at < name.size(); at += length) {
      length = xml_character_length(name.substr(at));
      if (length == 0) refuse(describe("has a name that XML cannot hold, at byte ", at));
    }
    if (arrays[i].count != boxes)
      refuse(describe("has ", arrays[i].count, " entries but there are ", boxes, " boxes"));
  }
}

/// The bottom face and then the top, each anticlockwise from above. An empty box becomes a point at
/// a corner of the first box that is not, so that it does not stretch the view.
template <Precision Real, Coordinate T>
VtkArray corners_of_boxes(const std::vector<Box<T>>& boxes) {
  const auto is_filled = [](const Box<T>& box) {
    return box.low[0] <= box.high[0] && box.low[1] <= box.high[1] && box.low[2] <= box.high[2];
  };
  const auto filled = std::ranges::find_if(boxes, is_filled);
  const Box<T> point = filled == boxes.end() ? Box<T>{} : Box<T>{filled->low, filled->low};
  std::vector<Vec3<Real>> corners;
  corners.reserve(8 * boxes.size());
  for (const Box<T>& given : boxes) {
    const Box<T>& box = is_filled(given) ? given : point;
    const auto at = [&](int axis, bool high) {
      return static_cast<Real>(high ? box.high[axis] : box.low[axis]);
    };
    for (int k = 0; k < 8; ++k)
      corners.push_back({at(0, (k + 1) % 4 >= 2), at(1, k % 4 >= 2), at(2, k >= 4)});
  }
  return {"corners", corners};
}

std::vector<VtkArray> hexahedra(std::size_t count) {
  std::vector<std::int64_t> corners(8 * count);
  std::vector<std::int64_t> ends(count);
  std::ranges::generate(corners, [next = std::int64_t{0}]() mutable { return next++; });
  std::ranges::generate(ends, [end = std::int64_t{0}]() mutable { return end += 8; });
  std::vector<VtkArray> arrays;
  arrays.emplace_back("connectivity", corners);
  arrays.emplace_back("offsets", ends);
  arrays.emplace_back("types", std::vector(count, vtk_hexahedron));
  return arrays;
}

void write_grid(const std::filesystem::path& path, const VtkArray& corners,
                const std::vector<VtkArray>& arrays) {
  const std::size_t boxes = corners.count / 8;
  const std::vector<VtkArray> cells = hexahedra(boxes);
  const std::array<std::pair<const char*, std::span<const VtkArray>>, 3> sections{
      {{"Points", {&corners, 1}}, {"Cells", cells}, {"CellData", arrays}}};
  std::ofstream file(path, std::ios::binary);
  file.imbue(std::locale::classic());
  file << "<?xml version=\"1.0\"?>\n"
       << R"(<VTKFile type="UnstructuredGrid" version="1.0" header_type="UInt64" byte_order=")"
       << (std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian") << "\">\n"
       << "<UnstructuredGrid>\n<Piece NumberOfPoints=\"" << corners.count << "\" NumberOfCells=\""
       << boxes << "\">\n";
  std::size_t offset = 0;
  for (const auto& [element, section] : sections) {
    file << "<" << element << ">\n";
    for (const VtkArray& array : section) {
      file << "<DataArray type=\"" << array.type << "\" Name=\"" << escaped(array.name)
           << "\" NumberOfComponents=\"" << array.components << R"(" format="appended" offset=")"
           << offset << "\"/>\n";
      offset += sizeof(std::uint64_t) + array.bytes.size();
    }
    file << "</" << element << ">\n";
  }
  file << "</Piece>\n</UnstructuredGrid>\n<AppendedData encoding=\"raw\">\n_";
  for (const auto& [element, section] : sections) {
    for (const VtkArray& array : section) {
      const std::uint64_t length = array.bytes.size();
      file.write(reinterpret_cast<const char*>(&length), sizeof(length));
      file.write(reinterpret_cast<const char*>(array.bytes.data()),
                 static_cast<std::streamsize>(length));
    }
  }
  file << "\n</AppendedData>\n</VTKFile>\n";
  file.close();
  if (!file) throw std::ios_base::failure(describe("kith::write_vtk: cannot write ", path));
}

}  // namespace

template <class T>
void write_boxes(const std::filesystem::path& path, View<const Box<T>> boxes,
                 const std::vector<VtkArray>& arrays) {
  check_arrays(arrays, boxes.size());
  using Real = std::conditional_t<std::same_as<T, float>, float, double>;
  write_grid(path, corners_of_boxes<Real>(download(boxes)), arrays);
}

void add_depths(View<const NodeLink> links, std::vector<VtkArray>& arrays) {
  const std::vector<NodeLink> link = download(links);
  std::vector<std::uint8_t> depths(link.size());
  std::vector<std::uint8_t> is_leaf(link.size());
  for (Index node = 0; node < link.size();) {
    const auto [left, after] = link[node];
    is_leaf[node] = node >= link.size() / 2 ? 1 : 0;
    if (is_leaf[node] == 0)
      depths[left] = depths[link[left].after] = static_cast<std::uint8_t>(depths[node] + 1);
    node = is_leaf[node] != 0 ? after : left;
  }
  const auto add = [&](const char* name, const std::vector<std::uint8_t>& values) {
    if (std::ranges::count(arrays, name, &VtkArray::name) == 0) arrays.emplace_back(name, values);
  };
  add("depth", depths);
  add("leaf", is_leaf);
}

using Path = const std::filesystem::path&;
using Arrays = const std::vector<VtkArray>&;
template void write_boxes(Path, View<const Box<float>>, Arrays);
template void write_boxes(Path, View<const Box<double>>, Arrays);
template void write_boxes(Path, View<const Box<std::uint32_t>>, Arrays);
template void write_boxes(Path, View<const Box<std::uint64_t>>, Arrays);
template void write_boxes(Path, View<const Box<std::int64_t>>, Arrays);

}  // namespace kith::detail
