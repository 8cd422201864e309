#include "npy_header.hpp"

#include <algorithm>

namespace kith::io {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t length_offset = npy_magic.size() + 2;  // after two bytes of version

/// The text after `'key':` in the header, which is a Python dictionary.
std::string_view after_key(std::string_view dictionary, std::string_view key, const Place& place) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == none) {
    place.fail("the .npy header has no '", key, "'");
  }
  return trimmed(dictionary.substr(colon + 1));
}

void parse_descr(std::string_view text, NpyArray& array, const Place& place) {
  if (text.starts_with('[')) {
    place.fail("record arrays are not read; save the coordinates as a plain (N, 3) array");
  }
  const std::vector<std::string_view> words = split_words(text, "'\"");
  const std::string_view descr = words.empty() ? "" : words.front();
  if (descr.find_first_of("<>|") != 0 ||
      !is_one_of(descr.substr(1), {"f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"})) {
    place.fail("the array's type is ", excerpt(descr), ", not float32, float64 or an integer");
  }
  array.order = descr[0] == '>' ? std::endian::big : std::endian::little;
  array.type.size = static_cast<std::size_t>(descr[2] - '0');
  if (descr[1] != 'f') {
    array.type.kind = descr[1] == 'i' ? ScalarKind::signed_integer : ScalarKind::unsigned_integer;
  }
}

std::vector<std::uint64_t> parse_shape(std::string_view text, const Place& place) {
  const std::size_t closing = text.find(')');
  if (!text.starts_with('(') || closing == none) {
    place.fail("the .npy header's shape is not a tuple: ", excerpt(text));
  }
  std::vector<std::uint64_t> shape;
  // Python 2 wrote long integers with an L.
  for (const std::string_view word : split_words(text.substr(1, closing - 1), " ,L")) {
    const std::optional<std::uint64_t> extent = parse_count(word);
    if (!extent) {
      place.fail("the .npy header's shape has the extent ", excerpt(word));
    }
    shape.push_back(*extent);
  }
  return shape;
}

void require_exact_size(const NpyArray& array, std::uint64_t data_size, const Place& place) {
  const bool empty = std::ranges::find(array.shape, 0U) != array.shape.end();
  std::uint64_t bytes = empty ? 0 : array.type.size;
  for (const std::uint64_t extent : array.shape) {
    if (!empty && extent > data_size / bytes) {
      place.fail("the header claims more data than the ", data_size, " bytes that follow");
    }
    bytes *= extent;
  }
  if (bytes != data_size) {
    place.fail("the array takes ", bytes, " bytes, but ", data_size, " follow the header");
  }
}

}  // namespace

NpyArray parse_npy(const Source& source) {
  const Place place = source.place();
  const std::string start = source.head(length_offset + 4);
  const std::string_view bytes = start;
  if (bytes.size() < length_offset + 4) {
    place.fail("the file ends inside its .npy header");
  }
  const unsigned version = static_cast<unsigned char>(bytes[npy_magic.size()]);
  if (version < 1 || version > 3) {
    place.fail("version ", version, " of the .npy format is not read");
  }
  const ScalarType length_type{.kind = ScalarKind::unsigned_integer,
                               .size = version == 1 ? 2U : 4U};
  const auto length = static_cast<std::size_t>(
      decode_scalar<double>(bytes.substr(length_offset), length_type, std::endian::little));
  const std::size_t dictionary_offset = length_offset + length_type.size;
  NpyArray array{.data_offset = dictionary_offset + length};
  if (array.data_offset > source.size()) {
    place.fail("the file ends inside its .npy header");
  }
  // The three keys of a plain array take about a hundred bytes, and the rest is padding.
  const std::string dictionary =
      source.head(std::min<std::uint64_t>(array.data_offset, block_size)).substr(dictionary_offset);

  parse_descr(after_key(dictionary, "descr", place), array, place);
  const std::string_view fortran_order = after_key(dictionary, "fortran_order", place);
  array.fortran_order = fortran_order.starts_with("True");
  if (!array.fortran_order && !fortran_order.starts_with("False")) {
    place.fail("the .npy header's fortran_order is neither True nor False");
  }
  array.shape = parse_shape(after_key(dictionary, "shape", place), place);
  require_exact_size(array, source.size() - array.data_offset, place);
  return array;
}

std::string make_npy_header(std::string_view descr, std::uint64_t rows, std::uint64_t columns) {
  constexpr std::size_t total = 128;  // room for any two extents; the format aligns data to 64
  constexpr char length = total - length_offset - 2;
  std::string header(npy_magic);
  header += {1, 0, length, 0};
  header += join("{'descr': '", descr, "', 'fortran_order': False, 'shape': (", rows,
                 columns == 1 ? std::string(",") : join(", ", columns), "), }");
  header.resize(total - 1, ' ');
  return header + '\n';
}

}  // namespace kith::io
