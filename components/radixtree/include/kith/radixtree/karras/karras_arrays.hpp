// The binary radix tree of strictly increasing keys, numbered as by Karras (2012).
#pragma once

#include "kith/buffer/memory/buffer.hpp"
#include "kith/morton/bulk.hpp"

namespace kith {
namespace detail {

/// Node ids: the left child of an internal node, and the node that follows a node's subtree.
struct alignas(8) NodeLink {
  Index left;
  Index after;
};

}  // namespace detail

/// One entry for each internal node, of which L keys give L - 1. Node 0 is the root.
struct KarrasArrays {
  /// The last leaf of the left part. The children have this number and the next.
  Buffer<Index> splits;
  /// Node i covers the leaves from i to this one, inclusive, which may be the lower.
  Buffer<Index> range_ends;
  /// 1 where that child is a leaf, and 0 where it is an internal node.
  Buffer<std::uint8_t> left_is_leaf;
  Buffer<std::uint8_t> right_is_leaf;
};

namespace detail {

template <class Key>
KITH_API KarrasArrays link_keys(Context& context, View<const Key> keys);

}  // namespace detail

/// The keys may use all their bits. Throws std::invalid_argument unless they strictly increase.
template <CodeArray Keys>
[[nodiscard]] KarrasArrays karras_arrays(Context& context, const Keys& keys) {
  return detail::link_keys<ElementOf<Keys>>(context, view_of(keys));
}

}  // namespace kith
