// Extracts the part of a radix tree that another process needs.
#pragma once

#include "kith/buffer/execution/for_each.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {

template <MortonCode Code, LatticeCoordinate T>
struct TreeCut {
  /// The top of the old tree, with its cells and boxes.
  RadixTree<Code, T> tree;
  /// The old node that each new one stands for. Gather a field through it.
  Buffer<Index> node_map;
  /// The old id of each new object. Gather the objects' data through it.
  Buffer<Index> objects;
};

namespace detail {

template <MortonCode Code>
struct CutArrays {
  RadixArrays<Code> arrays;
  Buffer<Index> node_map;
  Buffer<Index> objects;
};

template <class Code>
KITH_API CutArrays<Code> cut_arrays(Context& context, const RadixArrays<Code>& arrays,
                                    View<const std::uint8_t> flags);

}  // namespace detail

template <class T>
concept FlagArray = Viewable<T> && std::integral<ElementOf<T>> && sizeof(ElementOf<T>) == 1;

/// Keeps each node whose flag is not 0, if its ancestors are kept too. Any other node that is the
/// root or has a kept parent becomes a stub: a leaf without objects that stands for its subtree.
template <MortonCode Code, LatticeCoordinate T, FlagArray Flags>
[[nodiscard]] TreeCut<Code, T> cut(Context& context, const RadixTree<Code, T>& tree,
                                   const Flags& flags) {
  auto [arrays, node_map, objects] = detail::cut_arrays(
      context, tree.arrays(), detail::view_as<const std::uint8_t>(view_of(flags)));
  RadixTree<Code, T> top(tree.box(), std::move(arrays));
  top.compute_boxes(context);
  return {std::move(top), std::move(node_map), std::move(objects)};
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// The same with `keeps(node)` as each node's flag.
template <MortonCode Code, LatticeCoordinate T, std::predicate<RadixNode<Code, T>> Keeps>
[[nodiscard]] TreeCut<Code, T> cut_where(Context& context, const RadixTree<Code, T>& tree,
                                         const Keeps& keeps) {
  detail::check_tree_is_on(context, tree.location(), "cut_where");
  Buffer<bool> flags(context, tree.node_count());
  for_each(context, tree.node_count(), [view = tree.view(), keeps, flag = flags.data()](Index id) {
    flag[id] = keeps(view.node(id));
  });
  return cut(context, tree, flags);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
