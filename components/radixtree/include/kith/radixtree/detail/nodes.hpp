// The nodes of a tree whose boxes are fitted to its objects.
//
// Karras's internal node i has the id 2i, and leaf k the id 2k + 1. So a node lies near its first
// or last leaf, and the node after leaf k, which is internal node or leaf k + 1, takes one bit.
#pragma once

#include "kith/buffer/execution/wide_access.hpp"
#include "kith/geometry/box.hpp"
#include "kith/radixtree/detail/linking.hpp"
#include "kith/radixtree/detail/traversal.hpp"

namespace kith::detail {

KITH_INLINE constexpr Index node_id(const LeafRun& subtree) {
  return 2 * subtree.root + (subtree.is_leaf() ? 1 : 0);
}

template <Precision Real>
struct alignas(8 * sizeof(Real)) StoredNode {
  using Word = std::conditional_t<sizeof(Real) == 4, Index, Offset>;  // no padding

  Vec3<Real> low;
  Word start;  // the left child, or a leaf's first slot
  Vec3<Real> high;
  Word end;  // the node after, or twice a leaf's last slot plus whether a leaf comes after it
};

template <Precision Real>
struct FittedNode {
  StoredNode<Real> stored;
  Index id;

  KITH_INLINE Box<Real> box() const { return {stored.low, stored.high}; }
  KITH_INLINE bool is_leaf() const { return id % 2 != 0; }
  KITH_INLINE Index left() const { return static_cast<Index>(stored.start); }
  KITH_INLINE Index after() const {
    const auto end = static_cast<Index>(stored.end);
    return is_leaf() ? id + 1 + end % 2 : end;
  }

  /// A leaf holds the slots [first_slot, last_slot).
  KITH_INLINE Index first_slot() const { return static_cast<Index>(stored.start); }
  KITH_INLINE Index last_slot() const { return static_cast<Index>(stored.end) / 2; }
};

template <Precision Real>
struct FittedNodes {
  const StoredNode<Real>* stored;
  Index leaves;

  KITH_INLINE Index root() const { return leaves == 1 ? 1 : 0; }
  KITH_INLINE Index end() const { return 2 * leaves; }
  KITH_INLINE FittedNode<Real> operator[](Index id) const { return {load_wide(stored + id), id}; }
};

}  // namespace kith::detail
