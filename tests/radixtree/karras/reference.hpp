// A radix tree made by recursion from the top, bit by bit, which shares no logic with the
// library's.
#pragma once

#include <numeric>

#include "radixtree/karras/examples.hpp"

namespace kith::testing::karras {

class NaiveTree {
 public:
  struct Node {
    Index first;  // leaves, inclusive
    Index last;
    Index left;  // node ids
    Index right;
    CellRange cell;
  };

  int bits;
  Ids order;
  std::vector<std::uint64_t> sorted_codes;
  Ids leaf_starts;
  std::vector<std::uint64_t> leaf_codes;
  std::vector<Node> nodes;

  NaiveTree(const std::vector<std::uint64_t>& codes, int code_bits, int level)
      : bits(code_bits), order(codes.size()) {
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index i) { return std::pair(codes[i], i); });
    for (Index slot = 0; slot < order.size(); ++slot) {
      sorted_codes.push_back(codes[order[slot]]);
      if (slot == 0 || sorted_codes[slot] != sorted_codes[slot - 1]) leaf_starts.push_back(slot);
    }
    for (int pass = 0; pass < level; ++pass) merge_siblings();
    for (const Index start : leaf_starts) leaf_codes.push_back(sorted_codes[start]);
    leaf_starts.push_back(static_cast<Index>(order.size()));
    if (codes.empty()) return;
    nodes.resize(2 * leaves() - 1);
    grow(0, leaves() - 1, 0, 0);
  }

  Index leaves() const { return static_cast<Index>(leaf_codes.size()); }
  bool is_leaf(Index node) const { return nodes[node].first == nodes[node].last; }
  Ids objects(Index node) const {
    return {order.begin() + leaf_starts[nodes[node].first],
            order.begin() + leaf_starts[nodes[node].last + 1]};
  }

  /// Lists the accepted leaves and the refused nodes together, in the order met.
  void walk(const Flags& accepts, Ids& ends, Index node = 0) const {  // NOLINT(misc-no-recursion)
    if (nodes.empty()) return;
    if (accepts[node] == 0 || is_leaf(node)) {
      ends.push_back(node);
      return;
    }
    walk(accepts, ends, nodes[node].left);
    walk(accepts, ends, nodes[node].right);
  }

 private:
  bool bit_of(std::uint64_t code, int place) const { return (code >> (bits - 1 - place) & 1) != 0; }

  int shared_bits(std::uint64_t a, std::uint64_t b) const {
    int count = 0;
    while (bit_of(a, count) == bit_of(b, count)) ++count;
    return count;
  }

  void merge_siblings() {
    const auto with_previous = [&](std::size_t k) {
      if (k == 0 || k >= leaf_starts.size()) return -1;
      return shared_bits(sorted_codes[leaf_starts[k - 1]], sorted_codes[leaf_starts[k]]);
    };
    Ids kept;
    for (std::size_t k = 0; k < leaf_starts.size(); ++k)
      if (k == 0 || with_previous(k) <= std::max(with_previous(k - 1), with_previous(k + 1)))
        kept.push_back(leaf_starts[k]);
    leaf_starts = kept;
  }

  CellRange halve_lattice(std::uint64_t code, int times) const {
    const std::uint32_t side = 1U << bits / 3;
    CellRange cell{{0, 0, 0}, {side, side, side}};
    for (int place = 0; place < times; ++place) {
      const int axis = place % 3;
      (bit_of(code, place) ? cell.low : cell.high)[axis] = (cell.low[axis] + cell.high[axis]) / 2;
    }
    return cell;
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  Index grow(Index first, Index last, Index number, int leaf_bits) {
    if (first == last) {
      nodes[leaves() - 1 + first] = {first, last, 0, 0,
                                     halve_lattice(leaf_codes[first], leaf_bits)};
      return leaves() - 1 + first;
    }
    const int shared = shared_bits(leaf_codes[first], leaf_codes[last]);
    Index split = first;
    while (!bit_of(leaf_codes[split + 1], shared)) ++split;
    nodes[number] = {first, last, grow(first, split, split, shared + 1),
                     grow(split + 1, last, split + 1, shared + 1),
                     halve_lattice(leaf_codes[first], shared)};
    return number;
  }
};

/// The ids of each internal node's children.
inline std::vector<std::pair<Index, Index>> children_in(const KarrasArrays& arrays) {
  const Ids splits = download(arrays.splits);
  const Flags left = download(arrays.left_is_leaf);
  const Flags right = download(arrays.right_is_leaf);
  const auto internal = static_cast<Index>(splits.size());
  std::vector<std::pair<Index, Index>> children(internal);
  for (Index i = 0; i < internal; ++i)
    children[i] = {splits[i] + left[i] * internal, splits[i] + 1 + right[i] * internal};
  return children;
}

}  // namespace kith::testing::karras
