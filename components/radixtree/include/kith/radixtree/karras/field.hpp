// Values that go with the nodes of a tree.
#pragma once

#include "kith/buffer/algorithms/gather.hpp"

namespace kith {
namespace detail {

/// Throws std::invalid_argument unless `values` fill whole nodes of `width`, which is at least 1.
KITH_API void check_field_width(std::size_t values, std::size_t width);

}  // namespace detail

/// Kernels capture it by value.
template <Portable V>
class FieldView {
 public:
  constexpr FieldView(View<const V> values, Index width) : values_(values), width_(width) {}

  /// A node's first value.
  constexpr const V& operator[](Index node) const { return values_[std::size_t{node} * width_]; }
  /// All of a node's values.
  constexpr View<const V> of(Index node) const {
    return values_.slice(std::size_t{node} * width_, width_);
  }

 private:
  View<const V> values_;
  Index width_;
};

/// `width` values for each node, node after node.
template <Portable V>
class Field {
 public:
  explicit Field(Buffer<V> values, Index width = 1) : values_(std::move(values)), width_(width) {
    detail::check_field_width(values_.size(), width);
  }

  std::size_t node_count() const { return values_.size() / width_; }
  Index width() const { return width_; }
  View<const V> values() const { return values_.view(); }
  FieldView<V> view() const { return {values(), width_}; }

 private:
  Buffer<V> values_;
  Index width_;
};

/// Node i of the result has the values of node `node_map[i]`.
template <Portable V, IndexArray Map>
[[nodiscard]] Field<V> gather(Context& context, const Field<V>& field, const Map& node_map) {
  Buffer<V> values(context, view_of(node_map).size() * field.width());
  detail::gather_bytes(context, detail::view_as<const std::byte>(field.values()), view_of(node_map),
                       detail::view_as<std::byte>(values.view()), sizeof(V) * field.width(),
                       {"gather", "node_map", "field"});
  return Field<V>(std::move(values), field.width());
}

namespace detail {

/// A field or a plain array, which has one value for each node.
template <Portable V>
struct NodeValues {
  View<const V> values;
  Index width;
};

template <Portable V>
NodeValues<V> node_values(const Field<V>& field) {
  return {field.values(), field.width()};
}

template <Viewable Values>
NodeValues<ElementOf<Values>> node_values(const Values& values) {
  return {view_of(values), 1};
}

}  // namespace detail

template <class T>
concept FieldOrArray = (!std::ranges::range<T> || Portable<std::ranges::range_value_t<T>>) &&
                       requires(const T& values) { detail::node_values(values); };

}  // namespace kith
