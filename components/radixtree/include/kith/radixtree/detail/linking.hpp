// Links leaves into a binary radix tree from the bottom up, in one launch (Apetrei 2014), and
// numbers its internal nodes as Karras (2012) does.
#pragma once

#include "kith/buffer/execution/atomics.hpp"

namespace kith::detail {

/// A subtree: the leaves `first` to `last`, inclusive.
struct LeafRun {
  Index first;
  Index last;
  /// Its root's number among the leaves if it is one, and else among the internal nodes.
  Index root;

  KITH_INLINE constexpr bool is_leaf() const { return first == last; }
};

/// `kinship(k)` says how much leaves k and k + 1 have in common, such as the leading bits of their
/// codes. Between any two equal values there is a lower one.
template <class K>
concept Kinship = Portable<K> && std::is_invocable_r_v<Index, const K&, Index>;

template <Kinship K>
struct Linker {
  static constexpr Index nobody = ~Index{0};

  Index leaves;
  K kinship;
  /// `leaves - 1` words, all `nobody`, where siblings meet. They are left so.
  Index* meetings;

  /// Whether the subtree over these leaves, which is not the whole tree, is a left child.
  KITH_INLINE bool is_left(Index first, Index last) const {
    return first == 0 || (last + 1 < leaves && kinship(last) > kinship(first - 1));
  }

  /// One thread calls this for each leaf. Between them they call `join(parent, left, right)` once
  /// for each internal node. It sees all that was written for both children: before their `climb`
  /// or in their `join`.
  template <std::invocable<LeafRun, LeafRun, LeafRun> Join>
  KITH_INLINE void climb(Index leaf, Join&& join) const {
    Index first = leaf;
    Index last = leaf;
    for (bool left = is_left(first, last); last - first + 1 < leaves;) {
      const Index split = left ? last : first - 1;
      const Index far_end = hand_over(meetings + split, left ? first : last);
      if (far_end == nobody) return;
      meetings[split] = nobody;
      (left ? last : first) = far_end;
      const bool is_root = last - first + 1 == leaves;
      left = !is_root && is_left(first, last);
      join(LeafRun{first, last, left ? last : first}, LeafRun{first, split, split},
           LeafRun{split + 1, last, split + 1});
    }
  }
};

}  // namespace kith::detail
