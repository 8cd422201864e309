// The one walk through a tree. Each node knows its left child and the node that follows its
// subtree, so a walk needs no stack and a tree may have any depth.
#pragma once

#include <array>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// `nodes[id]` loads a node. The root's `after()` is `nodes.end()`, as is the root of an empty
/// tree.
template <class N>
concept LinkedNodes = requires(const N& nodes, Index id) {
  { nodes.root() } -> std::same_as<Index>;
  { nodes.end() } -> std::same_as<Index>;
  { nodes[id].is_leaf() } -> std::same_as<bool>;
  { nodes[id].left() } -> std::same_as<Index>;
  { nodes[id].after() } -> std::same_as<Index>;
};

template <LinkedNodes Nodes>
using NodeOf = decltype(std::declval<const Nodes&>()[0]);

/// The order of a walk that always goes left first.
struct LeftFirst {};

/// A depth-first walk that stops at each leaf it accepts. Any other `Order` is called as
/// `order(left, right)` on the children of an accepted node, and returns true to go right first.
template <LinkedNodes Nodes, class Order = LeftFirst>
class Traversal {
 public:
  using Node = NodeOf<Nodes>;

  KITH_INLINE explicit Traversal(const Nodes& nodes, Order order = {})
      : nodes_(nodes), order_(order), stretch_{nodes.root(), nodes.end()} {}

  /// Asks `accepts(node)` about each node it reaches, and passes over the subtrees of those that it
  /// refuses. Returns true at the next accepted leaf, which it stores, and false at the end.
  template <std::predicate<Node> Accepts>
  KITH_INLINE bool next(Accepts&& accepts, Node& leaf) {
    KITH_NO_UNROLL
    while (stretch_.next != stretch_.stop || resume()) {
      leaf = nodes_[stretch_.next];
      const bool accepted = accepts(leaf);
      stretch_.next = accepted && !leaf.is_leaf() ? leaf.left() : leaf.after();
      if (!accepted) continue;
      if (leaf.is_leaf()) return true;
      if constexpr (is_ordered) choose_child(leaf);
    }
    return false;
  }

  /// Makes the walk end here.
  KITH_INLINE void stop() {
    stretch_.next = stretch_.stop;
    waiting_ = 0;
  }

 private:
  static constexpr bool is_ordered = !std::same_as<Order, LeftFirst>;

  /// The subtrees from `next` on, up to but without `stop`.
  struct Stretch {
    Index next;
    Index stop;
  };

  /// Once no more can be put off, the walk goes left first, which is only slower.
  KITH_INLINE void choose_child(const Node& parent) {
    const Node left = nodes_[parent.left()];
    const Index right = left.after();
    if (waiting_ + 2 > put_off_.size() || !order_(left, nodes_[right])) return;
    if (parent.after() != stretch_.stop) put_off_[waiting_++] = {parent.after(), stretch_.stop};
    put_off_[waiting_++] = {parent.left(), right};
    stretch_ = {right, parent.after()};
  }

  KITH_INLINE bool resume() {
    if (!is_ordered || waiting_ == 0) return false;
    stretch_ = put_off_[--waiting_];
    return true;
  }

  const Nodes& nodes_;
  Order order_;
  Stretch stretch_;
  Index waiting_ = 0;
  std::array<Stretch, is_ordered ? 48 : 0> put_off_;
};

/// Calls `visit(leaf)` for each leaf that the walk accepts. If that returns a bool, false ends it.
template <LinkedNodes Nodes, std::predicate<NodeOf<Nodes>> Accepts,
          std::invocable<NodeOf<Nodes>> Visit, class Order = LeftFirst>
KITH_INLINE void traverse(const Nodes& nodes, Accepts&& accepts, Visit&& visit, Order order = {}) {
  Traversal<Nodes, Order> walk(nodes, order);
  for (NodeOf<Nodes> leaf; walk.next(accepts, leaf);) {
    if constexpr (std::same_as<decltype(visit(leaf)), bool>) {
      if (!visit(leaf)) return;
    } else {
      visit(leaf);
    }
  }
}

}  // namespace kith::detail
