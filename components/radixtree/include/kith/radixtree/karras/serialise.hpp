// Trees, fields and arrays as records of bytes, which may follow each other in one stream.
// docs/karras.md gives the format. Readers trust nothing: a record that is damaged, of another type
// or not a valid tree throws std::invalid_argument.
#pragma once

#include <cstring>
#include <iosfwd>
#include <span>
#include <vector>

#include "kith/radixtree/karras/field.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {
namespace detail {

using Bytes = std::span<const std::byte>;

enum class RecordKind { tree, values };

/// How a record names the coordinate type.
struct CoordinateFormat {
  char kind;
  std::uint8_t bytes;
};

template <LatticeCoordinate T>
inline constexpr CoordinateFormat format_of_coordinate{
    "uif"[int{std::is_signed_v<T>} + int{Precision<T>}], sizeof(T)};

/// A checked tree, but for the parts that depend on the coordinate type.
template <MortonCode Code>
struct StoredTree {
  RadixArrays<Code> arrays;
  Bytes box;
  std::optional<Bytes> boxes;
  Bytes rest;
};

struct StoredValues {
  Bytes values;
  Index width;
  Bytes rest;
};

template <class Code>
KITH_API std::size_t tree_record_size(const RadixArrays<Code>& arrays, CoordinateFormat format);
template <class Code>
KITH_API void append_tree(std::vector<std::byte>& stream, const RadixArrays<Code>& arrays,
                          CoordinateFormat format, const void* box);
template <class Code>
KITH_API StoredTree<Code> parse_tree(Context& context, Bytes stream, CoordinateFormat format);
/// Throws unless the array called `name` was stored as it has been computed.
KITH_API void check_stored(std::string_view name, Bytes stored, View<const std::byte> computed,
                           std::size_t element_bytes);

KITH_API std::size_t values_record_size(std::size_t bytes);
KITH_API void append_values(std::vector<std::byte>& stream, View<const std::byte> values,
                            Index value_bytes, Index width);
KITH_API StoredValues parse_values(Bytes stream, Index value_bytes, std::size_t count);

KITH_API void write_record(std::ostream& stream, Bytes record);
KITH_API std::vector<std::byte> read_record(std::istream& stream, RecordKind kind);

}  // namespace detail

/// The exact number of bytes that `serialise` will add.
template <MortonCode Code, LatticeCoordinate T>
[[nodiscard]] std::size_t serialised_size(const RadixTree<Code, T>& tree) {
  return detail::tree_record_size(tree.arrays(), detail::format_of_coordinate<T>);
}

template <FieldOrArray Values>
[[nodiscard]] std::size_t serialised_size(const Values& field) {
  const auto values = detail::node_values(field).values;
  return detail::values_record_size(detail::view_as<const std::byte>(values).size());
}

/// Appends a tree, from any device.
template <MortonCode Code, LatticeCoordinate T>
void serialise(const RadixTree<Code, T>& tree, std::vector<std::byte>& stream) {
  detail::append_tree(stream, tree.arrays(), detail::format_of_coordinate<T>, &tree.box());
}

/// Appends a field or an array, from any device, as the bytes of its values.
template <FieldOrArray Values>
void serialise(const Values& field, std::vector<std::byte>& stream) {
  const auto [values, width] = detail::node_values(field);
  detail::append_values(stream, detail::view_as<const std::byte>(values), sizeof(values[0]), width);
}

/// Writes either to a binary stream. Throws std::ios_base::failure if that fails.
template <class Object>
  requires requires(const Object& object) { serialised_size(object); }
void serialise(const Object& object, std::ostream& stream) {
  std::vector<std::byte> record;
  serialise(object, record);
  detail::write_record(stream, record);
}

/// Reads a tree into the context's memory and, unless it throws, drops its bytes from `stream`.
template <MortonCode Code, LatticeCoordinate T>
[[nodiscard]] RadixTree<Code, T> read_tree(Context& context, std::span<const std::byte>& stream) {
  auto stored = detail::parse_tree<Code>(context, stream, detail::format_of_coordinate<T>);
  Box<T> box;
  std::memcpy(&box, stored.box.data(), sizeof(box));
  [[maybe_unused]] const Lattice<Code, T> checked(box);
  RadixTree<Code, T> tree(box, std::move(stored.arrays));
  if (stored.boxes) {
    tree.compute_boxes(context);
    detail::check_stored("boxes", *stored.boxes, tree.arrays().boxes.view(), sizeof(box));
  }
  stream = stored.rest;
  return tree;
}

/// The same for a field or an array, which must have values for `count` nodes or objects.
template <Portable V>
[[nodiscard]] Field<V> read_field(const Context& context, std::span<const std::byte>& stream,
                                  std::size_t count) {
  const detail::StoredValues stored = detail::parse_values(stream, sizeof(V), count);
  Buffer<V> values(context, stored.values.size() / sizeof(V));
  transfer(stored.values, detail::view_as<std::byte>(values.view()));
  stream = stored.rest;
  return Field<V>(std::move(values), stored.width);
}

template <MortonCode Code, LatticeCoordinate T>
[[nodiscard]] RadixTree<Code, T> read_tree(Context& context, std::istream& stream) {
  const auto record = detail::read_record(stream, detail::RecordKind::tree);
  detail::Bytes bytes = record;
  return read_tree<Code, T>(context, bytes);
}

template <Portable V>
[[nodiscard]] Field<V> read_field(const Context& context, std::istream& stream, std::size_t count) {
  const auto record = detail::read_record(stream, detail::RecordKind::values);
  detail::Bytes bytes = record;
  return read_field<V>(context, bytes, count);
}

}  // namespace kith
