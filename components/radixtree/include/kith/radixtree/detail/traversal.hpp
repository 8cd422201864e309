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

/// The subtrees from `next` on, up to but without `stop`.
struct Stretch {
  Index next;
  Index stop;
};

/// What an ordered walk has put off. As a member it would force the whole walk out of registers.
template <class Order>
using PutOff = std::array<Stretch, std::same_as<Order, LeftFirst> ? 0 : 48>;

/// A depth-first walk that stops at each leaf it accepts. Any other `Order` is called as
/// `order(left, right)` on two children that are both accepted, and returns true to go right first.
/// Such a walk asks about two children at once, and again about the one that it put off.
template <LinkedNodes Nodes, class Order = LeftFirst>
class Traversal {
 public:
  using Node = NodeOf<Nodes>;

  KITH_INLINE explicit Traversal(const Nodes& nodes)
    requires std::same_as<Order, LeftFirst>
      : Traversal(nodes, {}, nullptr) {}
  KITH_INLINE Traversal(const Nodes& nodes, Order order, PutOff<Order>* put_off)
      : nodes_(nodes), order_(order), stretch_{nodes.root(), nodes.end()}, put_off_(put_off) {}

  /// Asks `accepts(node)` about each node it reaches, and passes over the subtrees of those that it
  /// refuses. Returns true at the next accepted leaf, which it stores, and false at the end.
  template <std::predicate<Node> Accepts>
  KITH_INLINE bool next(Accepts&& accepts, Node& leaf) {
    KITH_NO_UNROLL
    while (stretch_.next != stretch_.stop || resume()) {
      leaf = nodes_[stretch_.next];
      const bool accepted = accepts(leaf);
      if (is_ordered && waiting_ < most_waiting) {
        stretch_.next = leaf.after();
        if (accepted && descend(accepts, leaf)) return true;
      } else {
        stretch_.next = accepted && !leaf.is_leaf() ? leaf.left() : leaf.after();
        if (accepted && leaf.is_leaf()) return true;
      }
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
  static constexpr Index most_waiting = std::tuple_size_v<PutOff<Order>>;

  /// Goes down from an accepted node, and returns whether it came to a leaf. Once no more can be
  /// put off, the rest of a subtree is walked left first, which is only slower.
  template <std::predicate<Node> Accepts>
  KITH_INLINE bool descend(Accepts& accepts, Node& node) {
    if constexpr (is_ordered) {
      KITH_NO_UNROLL
      while (!node.is_leaf()) {
        const Node left = nodes_[node.left()];
        const Node right = nodes_[left.after()];
        const bool left_accepted = accepts(left);
        const bool right_accepted = accepts(right);
        if (!left_accepted || !right_accepted) {
          if (!left_accepted && !right_accepted) return false;
          node = left_accepted ? left : right;
          continue;
        }
        (*put_off_)[waiting_] = stretch_;
        if (waiting_ + 1 == most_waiting) {
          ++waiting_;
          stretch_ = {node.left(), node.after()};
          return false;
        }
        waiting_ += stretch_.next != stretch_.stop ? 1 : 0;
        if (order_(left, right)) {
          stretch_ = {node.left(), left.after()};
          node = right;
        } else {
          stretch_ = {left.after(), node.after()};
          node = left;
        }
      }
    }
    return true;
  }

  KITH_INLINE bool resume() {
    while (is_ordered && waiting_ > 0) {
      stretch_ = (*put_off_)[--waiting_];
      if (stretch_.next != stretch_.stop) return true;
    }
    return false;
  }

  const Nodes& nodes_;
  Order order_;
  Stretch stretch_;
  Index waiting_ = 0;
  PutOff<Order>* put_off_;
};

/// Calls `visit(leaf)` for each leaf that the walk accepts. If that returns a bool, false ends it.
template <LinkedNodes Nodes, std::predicate<NodeOf<Nodes>> Accepts,
          std::invocable<NodeOf<Nodes>> Visit, class Order = LeftFirst>
KITH_INLINE void traverse(const Nodes& nodes, Accepts&& accepts, Visit&& visit, Order order = {}) {
  PutOff<Order> put_off;
  Traversal<Nodes, Order> walk(nodes, order, &put_off);
  for (NodeOf<Nodes> leaf; walk.next(accepts, leaf);) {
    if constexpr (std::same_as<decltype(visit(leaf)), bool>) {
      if (!visit(leaf)) return;
    } else {
      visit(leaf);
    }
  }
}

}  // namespace kith::detail
