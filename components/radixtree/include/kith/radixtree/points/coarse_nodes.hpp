// Shows a tree to a walk with its small subtrees as leaves.
#pragma once

#include "kith/pairs/search_options.hpp"
#include "kith/radixtree/detail/nodes.hpp"

namespace kith::detail {

template <Precision Real>
struct CoarseNode : FittedNode<Real> {
  Real smallest_side;

  KITH_INLINE bool is_leaf() const {
    const auto is_short = [this](int axis) KITH_INLINE_LAMBDA {
      return this->stored.high[axis] - this->stored.low[axis] <= smallest_side;
    };
    return FittedNode<Real>::is_leaf() || (is_short(0) && is_short(1) && is_short(2));
  }
};

/// A node is a leaf if no side of its box is longer than `smallest_side`.
template <Precision Real>
struct CoarseNodes {
  FittedNodes<Real> nodes;
  Real smallest_side;

  KITH_INLINE Index root() const { return nodes.root(); }
  KITH_INLINE Index end() const { return nodes.end(); }
  KITH_INLINE CoarseNode<Real> operator[](Index id) const { return {nodes[id], smallest_side}; }

  /// The slots of those of a node's leaves that are in `leaves`. Its last is not before them.
  KITH_INLINE IndexRange slots_of(FittedNode<Real> node, IndexRange leaves) const {
    if (node.is_leaf() && node.id / 2 < leaves.last) return {node.first_slot(), node.last_slot()};
    const Index last = std::min(node.after() / 2, leaves.last);
    while (!node.is_leaf()) node = nodes[node.left()];
    const Index first = std::max(node.id / 2, leaves.first);
    if (first >= last) return {0, 0};
    return {nodes[2 * first + 1].first_slot(), nodes[2 * last - 1].last_slot()};
  }
};

}  // namespace kith::detail
