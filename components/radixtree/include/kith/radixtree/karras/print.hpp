// Draws a value for each node as a sideways tree, with one line for each leaf.
#pragma once

#include <functional>
#include <sstream>

#include "kith/radixtree/karras/field.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {
namespace detail {

/// `write_node(text, id)` gets a stream with the format of `stream`.
KITH_API void print_nodes(std::ostream& stream, View<const NodeLink> links, std::size_t values,
                          const std::function<void(std::ostream&, Index)>& write_node);

/// Writes bytes as numbers.
template <Printable V>
void print_value(std::ostream& stream, const V& value) {
  if constexpr (std::same_as<V, std::uint8_t> || std::same_as<V, std::int8_t>)
    stream << int{value};
  else
    stream << value;
}

}  // namespace detail

/// `field` is a Field or an array on any device, or a host container of any printable type.
template <MortonCode Code, LatticeCoordinate T, class Values>
  requires FieldOrArray<Values> || std::ranges::random_access_range<Values>
void print_field(std::ostream& stream, const RadixTree<Code, T>& tree, const Values& field) {
  const auto print = [&](const auto& values, std::size_t width) {
    const auto write_node = [&](std::ostream& text, Index node) {
      for (std::size_t k = 0; k < width; ++k)
        detail::print_value(text << (k > 0 ? "," : ""), values[node * width + k]);
    };
    detail::print_nodes(stream, tree.arrays().karras.links.view(), std::size(values) / width,
                        write_node);
  };
  if constexpr (FieldOrArray<Values>) {
    const auto [values, width] = detail::node_values(field);
    const auto bytes = download(detail::view_as<const std::byte>(values));
    using V = typename decltype(values)::value_type;
    std::vector<V> on_host;
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(V)) {
      std::array<std::byte, sizeof(V)> value;
      std::copy_n(&bytes[at], sizeof(V), value.begin());
      on_host.push_back(std::bit_cast<V>(value));
    }
    print(on_host, width);
  } else {
    print(field, 1);
  }
}

template <MortonCode Code, LatticeCoordinate T, class Values>
  requires FieldOrArray<Values> || std::ranges::random_access_range<Values>
[[nodiscard]] std::string field_to_string(const RadixTree<Code, T>& tree, const Values& field) {
  std::ostringstream text;
  print_field(text, tree, field);
  return text.str();
}

}  // namespace kith
