// Launches over a radix tree. Their bodies follow the rules of `for_each`, and may start walks.
#pragma once

#include <vector>

#include "kith/buffer/execution/for_each.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {

/// Node ids, in the order in which a walk met them.
struct WalkedNodes {
  std::vector<Index> accepted_leaves;
  std::vector<Index> rejected;
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `body(leaf)` for each leaf, as a node, in parallel.
template <MortonCode Code, LatticeCoordinate T, std::invocable<RadixNode<Code, T>> Body>
void for_each_leaf(Context& context, const RadixTree<Code, T>& tree, const Body& body) {
  detail::check_tree_is_on(context, tree.location(), "for_each_leaf");
  for_each(context, tree.leaf_count(),
           [view = tree.view(), body](Index leaf) KITH_INLINE_LAMBDA { body(view.leaf(leaf)); });
}

/// Calls `body(object)` for each object id, in parallel. Adjacent threads get nearby objects, so
/// the walks that they start stay together.
template <MortonCode Code, LatticeCoordinate T, ItemBody Body>
void for_each_object(Context& context, const RadixTree<Code, T>& tree, const Body& body) {
  detail::check_tree_is_on(context, tree.location(), "for_each_object");
  for_each(context, tree.size(),
           [order = tree.order().data(), body](Index slot)
               KITH_INLINE_LAMBDA { body(order[slot]); });
}

/// Runs one walk where the tree is, and brings what it met to the host.
template <MortonCode Code, LatticeCoordinate T, std::predicate<RadixNode<Code, T>> Accepts>
[[nodiscard]] WalkedNodes collect_walk(Context& context, const RadixTree<Code, T>& tree,
                                       const Accepts& accepts) {
  using Node = RadixNode<Code, T>;
  detail::check_tree_is_on(context, tree.location(), "collect_walk");
  Buffer<Index> accepted(context, tree.leaf_count());
  Buffer<Index> rejected(context, tree.leaf_count());
  Readback<std::array<Index, 2>> counts(context);
  for_each(context, 1U,
           [view = tree.view(), accepts, leaves = accepted.data(), others = rejected.data(),
            out = counts.slot()](Index) {
             std::array<Index, 2> met{};
             view.walk(
                 accepts, [&](const Node& leaf) { leaves[met[0]++] = leaf.id(); },
                 [&](const Node& node) { others[met[1]++] = node.id(); });
             *out = met;
           });
  const auto [leaves, others] = counts.get();
  accepted.truncate(leaves);
  rejected.truncate(others);
  return {download(accepted), download(rejected)};
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
