#include "ply_header.hpp"

#include <algorithm>
#include <array>

#include "fields.hpp"

namespace kith::io {
namespace {

struct TypeName {
  std::string_view original;
  std::string_view sized;
  ScalarKind kind;
  std::size_t size;
};

constexpr std::array<TypeName, 8> type_names{{
    {"char", "int8", ScalarKind::signed_integer, 1},
    {"uchar", "uint8", ScalarKind::unsigned_integer, 1},
    {"short", "int16", ScalarKind::signed_integer, 2},
    {"ushort", "uint16", ScalarKind::unsigned_integer, 2},
    {"int", "int32", ScalarKind::signed_integer, 4},
    {"uint", "uint32", ScalarKind::unsigned_integer, 4},
    {"float", "float32", ScalarKind::real, 4},
    {"double", "float64", ScalarKind::real, 8},
}};

ScalarType parse_type(std::string_view word, const Place& place) {
  for (const TypeName& name : type_names) {
    if (word == name.original || word == name.sized) {
      return {.kind = name.kind, .size = name.size};
    }
  }
  place.fail(excerpt(word), " is not a PLY type");
}

std::optional<std::endian> parse_format(const Fields& words, const Place& place) {
  if (words.size() != 3 ||
      !is_one_of(words[1], {"ascii", "binary_little_endian", "binary_big_endian"})) {
    place.fail("the format must be ascii, binary_little_endian or binary_big_endian, then 1.0");
  }
  if (words[1] == "ascii") {
    return std::nullopt;
  }
  return words[1] == "binary_big_endian" ? std::endian::big : std::endian::little;
}

PlyElement parse_element(const Fields& words, const Place& place) {
  const std::optional<std::uint64_t> count = parse_count(words.back());
  if (words.size() != 3 || !count) {
    place.fail("expected 'element NAME COUNT'");
  }
  return {.name = std::string(words[1]), .count = *count, .properties = {}, .place = place};
}

PlyProperty parse_property(const Fields& words, const Place& place) {
  if (words.size() == 3) {
    return {.name = std::string(words[2]),
            .type = parse_type(words[1], place),
            .length_type = std::nullopt};
  }
  if (words.size() != 5 || words[1] != "list") {
    place.fail("expected 'property TYPE NAME' or 'property list TYPE TYPE NAME'");
  }
  const ScalarType length_type = parse_type(words[2], place);
  if (length_type.kind == ScalarKind::real) {
    place.fail("the length of a list must have an integer type");
  }
  return {.name = std::string(words[4]),
          .type = parse_type(words[3], place),
          .length_type = length_type};
}

void require_room(const PlyHeader& header, std::size_t body_size) {
  std::size_t room = body_size + (header.order ? 0 : 1);  // text may lack its last line ending
  for (const PlyElement& element : header.elements) {
    std::size_t least_bytes = 0;
    for (const PlyProperty& property : element.properties) {
      least_bytes += header.order ? property.length_type.value_or(property.type).size : 2;
    }
    if (element.count > 0 && least_bytes == 0) {
      element.place.fail("the element ", excerpt(element.name), " has no properties");
    }
    if (least_bytes > 0 && element.count > room / least_bytes) {
      element.place.fail("the header claims ", element.count, " of ", excerpt(element.name),
                         ", more than the ", body_size, " bytes after it can hold");
    }
    room -= element.count * least_bytes;
  }
}

std::size_t find_vertices(const std::vector<PlyElement>& elements, const Place& place) {
  if (std::ranges::count(elements, "vertex", &PlyElement::name) != 1) {
    place.fail("the header must declare one element called 'vertex'");
  }
  return static_cast<std::size_t>(std::ranges::find(elements, "vertex", &PlyElement::name) -
                                  elements.begin());
}

}  // namespace

PlyHeader parse_ply_header(LineReader& lines) {
  PlyHeader header;
  bool has_format = false;
  Fields words;
  lines.next_filled();  // "ply"
  while (lines.next_filled()) {
    const Place& place = lines.place();
    split_at_blanks(lines.line(), words);
    if (words[0] == "format") {
      header.order = parse_format(words, place);
      has_format = true;
    } else if (words[0] == "element") {
      header.elements.push_back(parse_element(words, place));
    } else if (words[0] == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(parse_property(words, place));
    } else if (words[0] == "end_header") {
      if (!has_format) {
        place.fail("the header has no format line");
      }
      header.vertex_element = find_vertices(header.elements, place);
      require_room(header, lines.bytes_left());
      return header;
    } else if (!is_one_of(words[0], {"comment", "obj_info"})) {
      place.fail("a PLY header cannot have ", excerpt(lines.line()), " here");
    }
  }
  lines.place().fail("the file ends before end_header");
}

}  // namespace kith::io
