// A tree's arrays where they lie in a record, and the checks that they make a tree.
#pragma once

#include "karras/record.hpp"

namespace kith::detail {

template <MortonCode Code>
struct PackedTree {
  PackedArray<Code> sorted_codes;
  PackedArray<Index> order;
  PackedArray<Index> leaf_starts;
  PackedArray<Code> leaf_codes;
  PackedArray<std::uint8_t> stubs;
  PackedArray<std::uint8_t> leaf_prefixes;
  struct {
    PackedArray<Index> splits;
    PackedArray<Index> range_ends;
    PackedArray<std::uint8_t> left_is_leaf;
    PackedArray<std::uint8_t> right_is_leaf;
  } karras;

  PackedTree(RecordReader& record, Index count, Index leaves)
      : sorted_codes(record.take_array<Code>(count)),
        order(record.take_array<Index>(count)),
        leaf_starts(record.take_array<Index>(std::size_t{leaves} + 1)),
        leaf_codes(record.take_array<Code>(leaves)),
        stubs(record.take_array<std::uint8_t>(leaves)),
        leaf_prefixes(record.take_array<std::uint8_t>(leaves)),
        karras{record.take_array<Index>(internal_nodes_of(leaves)),
               record.take_array<Index>(internal_nodes_of(leaves)),
               record.take_array<std::uint8_t>(internal_nodes_of(leaves)),
               record.take_array<std::uint8_t>(internal_nodes_of(leaves))} {}

  /// Checks the arrays that determine the others.
  void check() const {
    check_slots();
    check_leaf_order();
    for (Index leaf = 0; leaf < leaf_codes.size(); ++leaf) check_leaf(leaf);
  }

 private:
  static void require(bool holds, const char* array, std::size_t index, const char* fault) {
    if (!holds) refuse_record(array, "[", index, "] ", fault);
  }

  void check_slots() const {
    std::vector<bool> seen(order.size());
    for (std::size_t slot = 0; slot < order.size(); ++slot) {
      const Index object = order[slot];
      const Code code = sorted_codes[slot];
      require(object < seen.size() && !seen[object], "order", slot, "is out of range or repeated");
      seen[object] = true;
      require(Morton<Code>::is_code(code), "sorted codes", slot, "is outside the lattice");
      require(
          slot == 0 || std::pair(sorted_codes[slot - 1], order[slot - 1]) < std::pair(code, object),
          "sorted codes", slot, "is out of order");
    }
  }

  void check_leaf_order() const {
    const std::size_t leaves = leaf_codes.size();
    require(leaf_starts[0] == 0, "leaf starts", 0, "is not 0");
    require(leaf_starts[leaves] == order.size(), "leaf starts", leaves, "is not the object count");
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
      require(leaf_starts[leaf] <= leaf_starts[leaf + 1], "leaf starts", leaf, "is out of order");
      require(Morton<Code>::is_code(leaf_codes[leaf]), "leaf codes", leaf,
              "is outside the lattice");
      require(leaf == 0 || leaf_codes[leaf - 1] < leaf_codes[leaf], "leaf codes", leaf,
              "is out of order");
    }
  }

  void check_leaf(Index leaf) const {
    const Index first = leaf_starts[leaf];
    const Index last = leaf_starts[leaf + 1];
    const bool is_stub = first == last;
    require(stubs[leaf] == (is_stub ? 1 : 0), "stubs", leaf, "does not match the leaf starts");
    const Prefix<Code> prefix{leaf_codes[leaf], leaf_prefixes[leaf]};
    const int shortest =
        leaf_prefix<Code>([this](Index k) { return kinship_of(leaf_codes[k], leaf_codes[k + 1]); },
                          leaf, static_cast<Index>(leaf_codes.size()));
    require(shortest <= prefix.bits && prefix.bits <= (is_stub ? code_bits<Code> : shortest),
            "leaf prefixes", leaf, "does not match the leaf codes");
    require(is_stub || (sorted_codes[first] == prefix.code && prefix.holds(sorted_codes[last - 1])),
            "leaf codes", leaf, "does not match the codes of its objects");
  }
};

}  // namespace kith::detail
