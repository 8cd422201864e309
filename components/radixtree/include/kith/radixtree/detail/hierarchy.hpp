// Sorts items along the Morton curve and groups them into leaves. That fixes a tree's shape; its
// boxes, and any other value for each node, are then fitted to whatever the slots hold.
#pragma once

#include "kith/geometry.hpp"
#include "kith/radixtree/detail/nodes.hpp"
#include "kith/radixtree/detail/tuning.hpp"

namespace kith::detail {

/// Items that are kept apart: each class becomes a subtree of its own.
struct ItemClasses {
  const Index* of_item = nullptr;
  Index count = 1;
};

struct StoredKinship {
  const std::uint16_t* after_leaf;

  KITH_INLINE Index operator()(Index leaf) const { return after_leaf[leaf]; }
};

/// A leaf is a largest subtree of the radix tree that has no more than the leaf size. Items at one
/// position are in order of number. Everything depends on the input alone.
struct Hierarchy {
  Buffer<Index> order;  // the item in each slot
  Index leaves = 0;
  Buffer<Index> leaf_starts;  // each leaf's first slot, then the number of slots
  Buffer<std::uint16_t> kinship;
  mutable Buffer<Index> meetings;  // scratch for the linker

  /// The length of an array that goes by node id.
  std::size_t node_ids() const { return std::size_t{2} * leaves; }
  Linker<StoredKinship> linker() const { return {leaves, {kinship.data()}, meetings.data()}; }
};

/// `centres` are finite, in the context's memory, and inside `bounds` or nearly. `leaf_size` is a
/// power of two.
template <class Real>
KITH_API Hierarchy arrange(Context& context, const PointsView<Real>& centres,
                           const Box<Real>& bounds, Index leaf_size, ItemClasses classes = {});

/// A value for each node. `leaf` makes that of the slots [first, last), and `join` a parent's.
template <class F>
concept NodeFitter = Portable<F> && requires(const F& fitter, Index slot, LeafRun subtree) {
  fitter.leaf(subtree, slot, slot);
  fitter.join(subtree, subtree, subtree);
};

/// Fills slots: `store(slot, item, load(item))`. It may have an `expect(item)` that prefetches.
template <class F>
concept SlotFiller = Portable<F> && requires(const F& filler, Index number) {
  filler.store(number, number, filler.load(number));
};

struct SlotsAsTheyAre {
  KITH_INLINE Index load(Index item) const { return item; }
  KITH_INLINE void store(Index, Index, Index) const {}
};

/// Fits the boxes and links. `box_of(slot)` gives the box of the object in a slot.
template <Precision Real, std::invocable<Index> BoxOf>
struct BoxFitter {
  StoredNode<Real>* nodes;
  Linker<StoredKinship> linker;
  BoxOf box_of;

  KITH_INLINE void leaf(const LeafRun& own, Index first, Index last) const {
    // Not as a Box: clang 19 would move minima and maxima through a CPU's integer registers.
    Vec3<Real> low = box_of(first).low;
    Vec3<Real> high = box_of(first).high;
    for (Index slot = first + 1; slot < last; ++slot) {
      const Box<Real> box = box_of(slot);
      KITH_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = low[axis] < box.low[axis] ? low[axis] : box.low[axis];
        high[axis] = high[axis] > box.high[axis] ? high[axis] : box.high[axis];
      }
    }
    const Index next = own.root + 1;
    const bool leaf_follows =
        next < linker.leaves && (next + 1 == linker.leaves || !linker.is_left(next, next));
    store_wide(nodes + node_id(own), {low, first, high, 2 * last + (leaf_follows ? 1 : 0)});
  }

  KITH_INLINE void join(const LeafRun& parent, const LeafRun& left, const LeafRun& right) const {
    const FittedNodes<Real> fitted{nodes, linker.leaves};
    const FittedNode<Real> first = fitted[node_id(left)];
    const FittedNode<Real> second = fitted[node_id(right)];
    const Box<Real> box = merge(first.box(), second.box());
    store_wide(nodes + node_id(parent), {box.low, first.id, box.high, second.after()});
  }
};

template <Precision Real, std::invocable<Index> BoxOf>
BoxFitter(StoredNode<Real>*, Linker<StoredKinship>, BoxOf) -> BoxFitter<Real, BoxOf>;

/// Combines `value_of(slot)` over each subtree.
template <Portable T, std::invocable<Index> ValueOf, Operator<T> Combine>
struct ValueFitter {
  T* of_node;
  ValueOf value_of;
  Combine combine;

  KITH_INLINE void leaf(const LeafRun& own, Index first, Index last) const {
    T value = value_of(first);
    for (Index slot = first + 1; slot < last; ++slot) value = combine(value, value_of(slot));
    of_node[node_id(own)] = value;
  }

  KITH_INLINE void join(const LeafRun& parent, const LeafRun& left, const LeafRun& right) const {
    of_node[node_id(parent)] = combine(of_node[node_id(left)], of_node[node_id(right)]);
  }
};

template <Portable T, std::invocable<Index> ValueOf, Operator<T> Combine>
ValueFitter(T*, ValueOf, Combine) -> ValueFitter<T, ValueOf, Combine>;

/// A team fills the slots of its leaves, and fits them while they are in cache.
template <SlotFiller Filler, std::invocable<LeafRun, Index, Index> Leaf,
          std::invocable<LeafRun, LeafRun, LeafRun> Join>
struct FitKernel {
  Linker<StoredKinship> linker;
  const Index* order;
  const Index* leaf_starts;
  Filler filler;
  Leaf fit_leaf;
  Join join;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    const Index first = team * leaves_per_team;
    const Index last = std::min(first + leaves_per_team, linker.leaves);
    if constexpr (!std::same_as<Filler, SlotsAsTheyAre>) {
      fill<Team>(leaf_starts[first], leaf_starts[last]);
      Team::barrier();
    }
    for (Index leaf = first + Team::rank(); leaf < last; leaf += Team::size) {
      fit_leaf(LeafRun{leaf, leaf, leaf}, leaf_starts[leaf], leaf_starts[leaf + 1]);
      linker.climb(leaf, join);
    }
  }

  /// Objects lie in the caller's order, so several loads must be under way at once.
  template <TeamType Team>
  KITH_INLINE void fill(Index first, Index last) const {
    const Filler own = filler;  // so that stores cannot alias it
    const Index* const item = order;
    if constexpr (Team::size == 1) {
      constexpr Index ahead = 24;
      for (Index slot = first; slot < last; ++slot) {
        if constexpr (requires { own.expect(slot); })
          own.expect(item[std::min(slot + ahead, last - 1)]);
        own.store(slot, item[slot], own.load(item[slot]));
      }
    } else {
      struct Loaded {
        Index item;
        decltype(own.load(0)) value;
      };
      stream<Team, 4>(
          first, last,
          [&](std::size_t slot)
              KITH_INLINE_LAMBDA { return Loaded{item[slot], own.load(item[slot])}; },
          [&](std::size_t slot, const Loaded& loaded) KITH_INLINE_LAMBDA {
            own.store(static_cast<Index>(slot), loaded.item, loaded.value);
          });
    }
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Fills the slots and runs the fitters, in one launch.
template <SlotFiller Filler, NodeFitter... Fitters>
void fit(Context& context, const Hierarchy& hierarchy, const Filler& filler,
         const Fitters&... fitters) {
  auto leaf = [=](const LeafRun& own, Index first, Index last)
                  KITH_INLINE_LAMBDA { (fitters.leaf(own, first, last), ...); };
  auto join = [=](const LeafRun& parent, const LeafRun& left, const LeafRun& right)
                  KITH_INLINE_LAMBDA { (fitters.join(parent, left, right), ...); };
  for_each_team<TeamShape{leaves_per_team}>(
      context, static_cast<Index>(divide_rounding_up(hierarchy.leaves, leaves_per_team)),
      FitKernel<Filler, decltype(leaf), decltype(join)>{hierarchy.linker(), hierarchy.order.data(),
                                                        hierarchy.leaf_starts.data(), filler, leaf,
                                                        join});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
