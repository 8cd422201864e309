// Boxes and their values as a VTK unstructured grid (.vtu), which ParaView opens.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kith/buffer/algorithms/equal.hpp"
#include "kith/radixtree/karras/field.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {

/// A number, or a std::array of them.
template <class V>
concept VtkValue = std::integral<typename detail::ScalarOf<V>::type> ||
                   Precision<typename detail::ScalarOf<V>::type>;

/// A host copy of a value for each box, under a name, which may be any UTF-8 text that XML allows.
struct VtkArray {
  std::string name;
  std::string type;
  std::size_t components;
  std::size_t count;
  std::vector<std::byte> bytes;

  template <FieldOrArray Values>
  VtkArray(std::string array_name, const Values& field) : name(std::move(array_name)) {
    const auto [values, width] = detail::node_values(field);
    assign(values, width);
  }

  /// One member of each struct.
  template <FieldOrArray Values, Portable Struct, VtkValue V>
  VtkArray(std::string array_name, const Values& field, V Struct::* member)
      : name(std::move(array_name)) {
    const auto [values, width] = detail::node_values(field);
    using Stored = std::conditional_t<std::same_as<V, bool>, std::uint8_t, V>;
    std::vector<Stored> members;
    for (const Struct& value : download(values)) members.push_back(value.*member);
    assign<Stored>(view_of(members), width);
  }

 private:
  template <VtkValue V>
  void assign(View<const V> values, Index width) {
    using Scalar = typename detail::ScalarOf<V>::type;
    const char* const whole = std::is_signed_v<Scalar> ? "Int" : "UInt";
    type = describe(Precision<Scalar> ? "Float" : whole, 8 * sizeof(Scalar));
    components = width * sizeof(V) / sizeof(Scalar);
    count = values.size() / width;
    bytes = download(detail::view_as<const std::byte>(values));
  }
};

namespace detail {

template <class T>
KITH_API void write_boxes(const std::filesystem::path& path, View<const Box<T>> boxes,
                          const std::vector<VtkArray>& arrays);
/// Adds the arrays "depth" and "leaf", unless those names are taken.
KITH_API void add_depths(View<const NodeLink> links, std::vector<VtkArray>& arrays);

}  // namespace detail

template <class T>
concept BoxArray = FieldOrArray<T> && requires(const T& boxes) {
  []<LatticeCoordinate C>(View<const Box<C>>) {}(detail::node_values(boxes).values);
};

/// Writes a hexahedron for each box, from any device. A bad name or an array of the wrong length
/// throws std::invalid_argument before the file is touched; a failed write, std::ios_base::failure.
template <BoxArray Boxes>
void write_vtk(const std::filesystem::path& path, const Boxes& boxes,
               const std::vector<VtkArray>& arrays = {}) {
  detail::write_boxes(path, detail::node_values(boxes).values, arrays);
}

/// Writes the boxes of a tree's nodes, in order of id, also with each one's "depth" and whether it
/// is a "leaf".
template <MortonCode Code, LatticeCoordinate T>
void write_vtk(const std::filesystem::path& path, const RadixTree<Code, T>& tree,
               std::vector<VtkArray> arrays = {}) {
  detail::add_depths(tree.arrays().karras.links.view(), arrays);
  write_vtk(path, tree.boxes(), arrays);
}

}  // namespace kith
