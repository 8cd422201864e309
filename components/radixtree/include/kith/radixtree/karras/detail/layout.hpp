// What kernels read of a radix tree, whatever its coordinate type.
// Of L leaves, internal node i has the id i, and leaf k the id L - 1 + k.
#pragma once

#include <bit>

#include "kith/radixtree/detail/linking.hpp"
#include "kith/radixtree/karras/karras_arrays.hpp"

namespace kith {

/// The lattice cells from `low` up to but without `high`.
struct CellRange {
  LatticeCell<3> low;
  LatticeCell<3> high;

  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

namespace detail {

template <MortonCode Code>
inline constexpr int code_bits = 3 * Morton<Code>::bits;

/// The leading bits that two different keys share, as 64-bit words.
constexpr std::uint8_t kinship_of(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint8_t>(std::countl_zero(a ^ b));
}

/// The same without the bits that codes leave unused.
template <MortonCode Code>
constexpr int prefix_from(Index kinship) {
  return static_cast<int>(kinship) - (64 - code_bits<Code>);
}

/// A leaf's prefix is one bit longer than its parent's, which is that of its closer neighbour.
template <MortonCode Code, Kinship K>
KITH_INLINE constexpr std::uint8_t leaf_prefix(const K& kinship, Index leaf, Index leaves) {
  if (leaves == 1) return 0;
  const Index closer = std::max<Index>(leaf > 0 ? kinship(leaf - 1) : 0,  //
                                       leaf + 1 < leaves ? kinship(leaf) : 0);
  return static_cast<std::uint8_t>(prefix_from<Code>(closer) + 1);
}

struct ByteKinship {
  const std::uint8_t* after_leaf;

  KITH_INLINE Index operator()(Index leaf) const { return after_leaf[leaf]; }
};

/// The codes that share their first `bits` bits with `code`.
template <MortonCode Code>
struct Prefix {
  Code code;
  int bits;

  KITH_INLINE constexpr int free_bits() const { return code_bits<Code> - bits; }
  // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): a reader has checked `bits` by now
  KITH_INLINE constexpr bool holds(Code other) const { return (code ^ other) >> free_bits() == 0; }

  KITH_INLINE constexpr CellRange cell() const {
    const int free = free_bits();
    const LatticeCell<3> low = Morton<Code>::decode(code >> free << free);
    return {low,
            {low[0] + (1U << free / 3), low[1] + (1U << (free + 1) / 3),
             low[2] + (1U << (free + 2) / 3)}};
  }
};

constexpr Index internal_nodes_of(Index leaves) { return leaves > 0 ? leaves - 1 : 0; }
constexpr Index nodes_of(Index leaves) { return leaves + internal_nodes_of(leaves); }

KITH_INLINE constexpr Index karras_id(const LeafRun& subtree, Index leaves) {
  return subtree.root + (subtree.is_leaf() ? leaves - 1 : 0);
}

template <MortonCode Code>
struct RadixLayout {
  Index leaves;
  View<const Index> order;
  const Index* leaf_starts;
  const Code* leaf_codes;
  const std::uint8_t* leaf_prefixes;
  const Index* splits;
  const Index* range_ends;
  const NodeLink* links;
  ByteKinship kinship;

  KITH_INLINE bool is_leaf(Index node) const { return node + 1 >= leaves; }
  KITH_INLINE Index node_of_leaf(Index leaf) const { return leaves - 1 + leaf; }

  KITH_INLINE LeafRun leaves_of(Index node) const {
    const Index own = is_leaf(node) ? node + 1 - leaves : node;
    const Index other = is_leaf(node) ? own : range_ends[node];
    return {own < other ? own : other, own < other ? other : own, own};
  }

  /// The node that covers exactly the leaves `first` to `last`. There is one.
  KITH_INLINE Index node_over(Index first, Index last) const {
    if (first == last) return node_of_leaf(first);
    return range_ends[first] == last ? first : last;
  }

  KITH_INLINE View<const Index> objects_of(const LeafRun& run) const {
    const Index start = leaf_starts[run.first];
    return order.slice(start, leaf_starts[run.last + 1] - start);
  }

  KITH_INLINE Prefix<Code> prefix_of(Index node) const {
    if (!is_leaf(node)) return {leaf_codes[node], prefix_from<Code>(kinship(splits[node]))};
    const Index leaf = node + 1 - leaves;
    return {leaf_codes[leaf], leaf_prefixes[leaf]};
  }
};

}  // namespace detail
}  // namespace kith
