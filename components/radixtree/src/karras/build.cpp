// After the sort, one launch finds the leaves and one links them.
#include "karras/linking.hpp"
#include "kith/buffer/algorithms/scan.hpp"

namespace kith::detail {
namespace {

/// A leaf of level r is a largest subtree of height at most r in the tree of distinct codes. So one
/// climb through that tree, which finds every height, does the work of all r passes.
struct Reduction {
  Index level;
  Index* distinct;
  std::uint8_t* kinship;
  Index* meetings;
  std::uint8_t* heights;
  /// Whether a leaf ends after each distinct code.
  std::uint8_t* ends_leaf;

  KITH_INLINE void operator()(Index code) const {
    const Linker<ByteKinship> linker{*distinct, {kinship}, meetings};
    if (code >= linker.leaves) return;
    linker.climb(code, [&](const LeafRun& parent, const LeafRun& left,
                           const LeafRun& right) KITH_INLINE_LAMBDA {
      const Index height = 1 + std::max<Index>(height_of(left), height_of(right));
      heights[parent.root] = static_cast<std::uint8_t>(height);
      ends_leaf[left.last] = height > level ? 1 : 0;
    });
  }

  KITH_INLINE Index height_of(const LeafRun& subtree) const {
    return subtree.is_leaf() ? 0 : heights[subtree.root];
  }

  KITH_INLINE bool starts_leaf(std::size_t code) const {
    return code < *distinct && (code == 0 || ends_leaf[code - 1] != 0);
  }
};

/// The first slot of each leaf.
template <MortonCode Code>
Buffer<Index> find_leaves(Context& context, View<const Code> codes, Index level) {
  const std::size_t to_reduce = level > 0 ? codes.size() : 0;
  Buffer<Index> code_starts(context, codes.size());
  Buffer<Index> leaf_starts(context, to_reduce);
  Buffer<Index> words(context, 1 + to_reduce);
  Buffer<std::uint8_t> bytes(context, 3 * to_reduce);
  const Reduction reduction{level,
                            words.data(),
                            bytes.data(),
                            words.data() + 1,
                            bytes.data() + to_reduce,
                            bytes.data() + 2 * to_reduce};
  Readback<Index> leaves(context);

  const auto is_new = [code = codes.data()](std::size_t slot) {
    return slot == 0 || code[slot] != code[slot - 1] ? 1U : 0U;
  };
  const auto list_code = [reduction, code = codes.data(), start = code_starts.data()](
                             std::size_t slot, Index number, Index starts) {
    if (starts == 0) return;
    start[number] = static_cast<Index>(slot);
    if (reduction.level == 0 || slot == 0) return;
    reduction.kinship[number - 1] = kinship_of(code[slot - 1], code[slot]);
    reduction.meetings[number - 1] = Linker<ByteKinship>::nobody;
  };
  const auto list_leaf = [from = code_starts.data(), to = leaf_starts.data()](
                             std::size_t code, Index leaf, Index starts) {
    if (starts != 0) to[leaf] = from[code];
  };
  const auto report = [level, distinct = reduction.distinct, out = leaves.slot()](Index reduced) {
    *out = level > 0 ? reduced : *distinct;
  };
  Scan<Index> code_scan(context, codes.size());
  Scan<Index> leaf_scan(context, to_reduce);
  run_phases(context,
             code_scan.phases(is_new, list_code, Index{0}, std::plus<Index>{},
                              [distinct = reduction.distinct](Index total) { *distinct = total; }),
             item_phase<climbers_per_tile>(static_cast<Index>(to_reduce), reduction),
             leaf_scan.phases(
                 [reduction](std::size_t code) { return reduction.starts_leaf(code) ? 1U : 0U; },
                 list_leaf, Index{0}, std::plus<Index>{}, report));
  Buffer<Index> starts = std::move(level > 0 ? leaf_starts : code_starts);
  starts.truncate(leaves.get());
  return starts;
}

}  // namespace

template <class Code>
RadixArrays<Code> build_arrays(Context& context, View<const Code> codes, int reduction,
                               bool with_cells) {
  if (reduction < 0)
    throw std::invalid_argument(
        describe("kith::RadixTree: 'reduction' is ", reduction, "; it must not be negative"));
  SortedKeys<Code> sorted = sorted_with_order(context, codes, {.end_bit = code_bits<Code>});
  const Buffer<Index> starts = find_leaves<Code>(context, sorted.keys.view(), reduction);
  const auto leaves = static_cast<Index>(starts.size());
  auto arrays = arrays_for(context, std::move(sorted.keys), std::move(sorted.order), leaves);
  const Linking linking(context, leaves, arrays.karras);

  const auto describe_leaf = [writer = linking.writer(), count = static_cast<Index>(codes.size()),
                              found = starts.data(), code = arrays.sorted_codes.data(),
                              start = arrays.leaf_starts.data(),
                              leaf_code = arrays.leaf_codes.data(), stub = arrays.stubs.data(),
                              prefix = arrays.leaf_prefixes.data()](Index leaf) KITH_INLINE_LAMBDA {
    const Index all = writer.linker.leaves;
    start[leaf] = leaf < all ? found[leaf] : count;
    if (leaf == all) return;
    const auto code_of = [&](Index k) { return code[found[k]]; };
    leaf_code[leaf] = code_of(leaf);
    stub[leaf] = 0;
    prefix[leaf] = leaf_prefix<Code>(
        [&](Index k) { return kinship_of(code_of(k), code_of(k + 1)); }, leaf, all);
    writer.prepare(leaf, code_of);
  };
  run_phases(context, item_phase(leaves + 1, describe_leaf), linking.climb_phase(),
             cells_phase(context, arrays, with_cells));
  arrays.has_cells = with_cells;
  return arrays;
}

template <class Code>
void add_cells(Context& context, RadixArrays<Code>& arrays) {
  run_phases(context, cells_phase(context, arrays, true));
  arrays.has_cells = true;
}

template <class Key>
LinkedLeaves link_sorted_keys(Context& context, View<const Key> keys) {
  const auto leaves = static_cast<Index>(keys.size());
  LinkedLeaves arrays;
  const Linking linking(context, leaves, arrays);
  const auto prepare = [writer = linking.writer(), key = keys.data()](Index leaf) {
    writer.prepare(leaf, [key](Index k) { return key[k]; });
  };
  run_phases(context, item_phase(leaves, prepare), linking.climb_phase());
  return arrays;
}

template <class Key>
KarrasArrays link_keys(Context& context, View<const Key> keys) {
  if (keys.size() > most_points)
    throw std::invalid_argument(describe("kith::karras_arrays: 'keys' has ", keys.size(),
                                         " elements; the most is ", most_points));
  const auto staged = stage_input(context, keys, "keys");
  const auto bad = find_first(context, keys.size(), [key = staged.data()](std::size_t i) {
    return i > 0 && key[i] <= key[i - 1];
  });
  if (bad)
    throw std::invalid_argument(
        describe("kith::karras_arrays: keys[", *bad, "] is not above the key before it"));
  return link_sorted_keys(context, staged.view());
}

#define KITH_COMPILE_BUILD(Code)                                                  \
  template RadixArrays<Code> build_arrays(Context&, View<const Code>, int, bool); \
  template void add_cells(Context&, RadixArrays<Code>&);                          \
  template LinkedLeaves link_sorted_keys(Context&, View<const Code>);             \
  template KarrasArrays link_keys(Context&, View<const Code>)

KITH_COMPILE_BUILD(std::uint32_t);
KITH_COMPILE_BUILD(std::uint64_t);

}  // namespace kith::detail
