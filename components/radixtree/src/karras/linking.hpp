// The phases that turn leaves into a tree, which builds, cuts and readers share.
#pragma once

#include "kith/buffer/execution/phases.hpp"
#include "kith/radixtree/karras/tree_fields.hpp"

namespace kith::detail {

/// Writes the Karras arrays in two phases, each over all leaves: `prepare`, then `climb`.
struct LinkWriter {
  Linker<ByteKinship> linker;
  std::uint8_t* kinship;
  Index* splits;
  Index* range_ends;
  std::uint8_t* left_is_leaf;
  std::uint8_t* right_is_leaf;
  NodeLink* links;

  template <std::invocable<Index> KeyOf>
  KITH_INLINE void prepare(Index leaf, const KeyOf& key_of) const {
    if (leaf + 1 >= linker.leaves) return;
    kinship[leaf] = kinship_of(key_of(leaf), key_of(leaf + 1));
    linker.meetings[leaf] = Linker<ByteKinship>::nobody;
  }

  KITH_INLINE void climb(Index leaf) const {
    links[linker.leaves - 1 + leaf] = {0, node_after(leaf)};
    linker.climb(leaf, [&](const LeafRun& parent, const LeafRun& left, const LeafRun& right)
                           KITH_INLINE_LAMBDA {
                             const Index id = parent.root;
                             splits[id] = left.last;
                             range_ends[id] = id == parent.first ? parent.last : parent.first;
                             left_is_leaf[id] = left.is_leaf() ? 1 : 0;
                             right_is_leaf[id] = right.is_leaf() ? 1 : 0;
                             links[id] = {karras_id(left, linker.leaves), node_after(parent.last)};
                           });
  }

  /// What follows a subtree that ends at `leaf` is the right child that starts at the next leaf.
  KITH_INLINE Index node_after(Index leaf) const {
    const Index next = leaf + 1;
    return next < linker.leaves && linker.is_left(next, next) ? next : linker.leaves - 1 + next;
  }
};

/// Makes room for the links of some leaves, and owns the scratch for writing them.
class Linking {
 public:
  Linking(const Context& context, Index leaves, LinkedLeaves& arrays)
      : meetings_(context, internal_nodes_of(leaves)) {
    const std::size_t size = meetings_.size();
    arrays = {{{context, size}, {context, size}, {context, size}, {context, size}},
              {context, nodes_of(leaves)},
              {context, size}};
    writer_ = {{leaves, {arrays.kinship.data()}, meetings_.data()},
               arrays.kinship.data(),
               arrays.splits.data(),
               arrays.range_ends.data(),
               arrays.left_is_leaf.data(),
               arrays.right_is_leaf.data(),
               arrays.links.data()};
  }

  const LinkWriter& writer() const { return writer_; }

  auto climb_phase() const {
    return item_phase<climbers_per_tile>(writer_.linker.leaves,
                                         [writer = writer_](Index leaf) KITH_INLINE_LAMBDA {  //
                                           writer.climb(leaf);
                                         });
  }

 private:
  Buffer<Index> meetings_;
  LinkWriter writer_;
};

/// Arrays with room for the leaves, but not for their links.
template <MortonCode Code>
RadixArrays<Code> arrays_for(const Context& context, Buffer<Code> sorted_codes, Buffer<Index> order,
                             Index leaves) {
  return {context.pool(),    std::move(sorted_codes), std::move(order), {context, leaves + 1},
          {context, leaves}, {context, leaves},       {context, leaves}};
}

/// Makes room for the cells if they are wanted. The phase fills it, once the leaves are linked.
template <MortonCode Code>
auto cells_phase(const Context& context, RadixArrays<Code>& arrays, bool wanted) {
  if (wanted) arrays.cells = {context, nodes_of(arrays.leaves())};
  return item_phase(static_cast<Index>(arrays.cells.size()),
                    [layout = arrays.layout(), cell = arrays.cells.data()](Index node)
                        KITH_INLINE_LAMBDA { cell[node] = layout.prefix_of(node).cell(); });
}

/// The links of keys in the context's memory, which are known to increase strictly.
template <class Key>
LinkedLeaves link_sorted_keys(Context& context, View<const Key> keys);

}  // namespace kith::detail
