// A radix tree as a kernel sees it. The host may use the view of a tree in host memory.
#pragma once

#include <optional>

#include "kith/radixtree/detail/traversal.hpp"
#include "kith/radixtree/karras/detail/layout.hpp"

namespace kith {

template <MortonCode Code, LatticeCoordinate T>
class RadixTreeView;

/// One node. It refers to the view that it came from.
template <MortonCode Code, LatticeCoordinate T>
class RadixNode {
 public:
  RadixNode() = default;
  KITH_INLINE RadixNode(const RadixTreeView<Code, T>& tree, Index id)
      : tree_(&tree), id_(id), link_(tree.layout_.links[id]) {}

  /// Its place in every per-node array.
  KITH_INLINE Index id() const { return id_; }
  KITH_INLINE bool is_leaf() const { return layout().is_leaf(id_); }
  /// Whether it is a leaf that stands for a subtree that was cut off.
  KITH_INLINE bool is_stub() const { return is_leaf() && objects().empty(); }
  /// A leaf's number among the leaves.
  KITH_INLINE Index leaf() const { return id_ + 1 - layout().leaves; }

  /// The ids of an internal node's children.
  KITH_INLINE Index left() const { return link_.left; }
  KITH_INLINE Index right() const { return layout().links[link_.left].after; }
  /// The id that a walk reaches after this subtree, or the number of nodes.
  KITH_INLINE Index after() const { return link_.after; }

  /// The ids of the objects at or below it, in slot order.
  KITH_INLINE View<const Index> objects() const {
    return layout().objects_of(layout().leaves_of(id_));
  }

  KITH_INLINE CellRange cell() const { return layout().prefix_of(id_).cell(); }
  /// Holds those of its objects that are inside the tree's box.
  KITH_INLINE Box<T> box() const { return tree_->boxes_[id_]; }

  /// Holds all its objects: the box, unbounded at each face that lies on the tree's boundary.
  KITH_INLINE Box<T> region() const {
    Box<T> open = box();
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if (open.low[axis] == tree_->box_.low[axis]) open.low[axis] = Box<T>::empty().high[0];
      if (open.high[axis] == tree_->box_.high[axis]) open.high[axis] = Box<T>::empty().low[0];
    }
    return open;
  }

  /// Whether its region meets a closed box, so that it may have objects there.
  KITH_INLINE bool meets(const Box<T>& query) const {
    const Box<T> own = region();
    bool overlap = true;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      overlap &= own.low[axis] <= query.high[axis] && query.low[axis] <= own.high[axis];
    return overlap;
  }

 private:
  KITH_INLINE const detail::RadixLayout<Code>& layout() const { return tree_->layout_; }

  const RadixTreeView<Code, T>* tree_;
  Index id_;
  detail::NodeLink link_;
};

namespace detail {

struct IgnoreNode {
  template <Portable Node>
  constexpr void operator()(const Node&) const {}
};

}  // namespace detail

/// Kernels capture it by value. It is valid while the tree's arrays are.
template <MortonCode Code, LatticeCoordinate T>
class RadixTreeView {
 public:
  using Node = RadixNode<Code, T>;

  RadixTreeView(const detail::RadixLayout<Code>& layout, const Box<T>* boxes, const Box<T>& box)
      : layout_(layout), boxes_(boxes), box_(box), lattice_(box) {}

  KITH_INLINE Index leaf_count() const { return layout_.leaves; }
  KITH_INLINE Index node_count() const { return detail::nodes_of(layout_.leaves); }

  KITH_INLINE Node node(Index id) const& { return {*this, id}; }
  KITH_INLINE Node leaf(Index number) const& { return node(layout_.node_of_leaf(number)); }
  Node node(Index id) const&& = delete;
  Node leaf(Index number) const&& = delete;

  /// Goes depth first, left before right, and asks `accepts(node)` about each node it reaches. A
  /// refused node goes to `on_rejected` and its subtree is skipped. An accepted leaf goes to
  /// `on_leaf`; if that returns a bool, false ends the walk.
  template <std::predicate<Node> Accepts, std::invocable<Node> OnLeaf,
            std::invocable<Node> OnRejected = detail::IgnoreNode>
  KITH_INLINE void walk(Accepts&& accepts, OnLeaf&& on_leaf, OnRejected&& on_rejected = {}) const {
    // Where refused nodes take work too, a GPU's threads should not wait for each other's leaves.
    constexpr bool is_flat = !std::same_as<std::remove_cvref_t<OnRejected>, detail::IgnoreNode> &&
                             !std::same_as<std::invoke_result_t<OnLeaf, Node>, bool>;
    const auto decide = [&](const Node& reached) KITH_INLINE_LAMBDA {
      const bool accepted = accepts(reached);
      if (!accepted) on_rejected(reached);
      if constexpr (is_flat) {
        if (accepted && reached.is_leaf()) on_leaf(reached);
        return accepted && !reached.is_leaf();
      }
      return accepted;
    };
    if constexpr (is_flat)
      detail::traverse(Linked{*this}, decide, detail::IgnoreNode{});
    else
      detail::traverse(Linked{*this}, decide, on_leaf);
  }

  /// The same, but gives `on_object` each object id of an accepted leaf, in slot order.
  template <std::predicate<Node> Accepts, std::invocable<Index> OnObject,
            std::invocable<Node> OnRejected = detail::IgnoreNode>
  KITH_INLINE void walk_objects(Accepts&& accepts, OnObject&& on_object,
                                OnRejected&& on_rejected = {}) const {
    const auto on_leaf = [&](const Node& accepted) KITH_INLINE_LAMBDA {
      for (const Index object : accepted.objects()) on_object(object);
    };
    walk(accepts, on_leaf, on_rejected);
  }

  KITH_INLINE Code code_of(const Vec3<T>& position) const { return lattice_.code_of(position); }

  /// The number of the leaf whose cell holds `code`. The leaves need not fill the lattice.
  KITH_INLINE std::optional<Index> leaf_holding(Code code) const {
    std::optional<Index> found;
    walk([&](const Node& reached) { return layout_.prefix_of(reached.id()).holds(code); },
         [&](const Node& holder) {
           found = std::optional(holder.leaf());
           return false;
         });
    return found;
  }

 private:
  friend Node;

  struct Linked {
    const RadixTreeView& tree;

    KITH_INLINE Index root() const { return 0; }
    KITH_INLINE Index end() const { return tree.node_count(); }
    KITH_INLINE Node operator[](Index id) const { return tree.node(id); }
  };

  detail::RadixLayout<Code> layout_;
  const Box<T>* boxes_;
  Box<T> box_;
  Lattice<Code, T> lattice_;
};

}  // namespace kith
