// Each internal node splits at a gap between two leaves. It is kept unless an unflagged node spans
// that gap, so two scans find the new leaves without a walk from the root. A second launch links
// them, and finds the old node that covers the same leaves as each new one.
#include "kith/radixtree/karras/cut.hpp"

#include "karras/linking.hpp"
#include "kith/buffer/algorithms/scan.hpp"

namespace kith::detail {
namespace {

/// New leaves and their objects, in one word so that a scan may add them in any grouping.
constexpr Offset tally(Index leaves, Index objects) { return Offset{leaves} << 32 | objects; }
constexpr Index leaves_in(Offset both) { return static_cast<Index>(both >> 32); }
constexpr Index objects_in(Offset both) { return static_cast<Index>(both); }

/// A new leaf stands for the old ones from `old_leaf` up to the next entry's.
struct NewLeaf {
  Index old_leaf;
  Index start;
};

/// Lists the new leaves and an entry past the last, and returns their tally.
template <MortonCode Code>
Offset list_new_leaves(Context& context, const RadixLayout<Code>& old, const std::uint8_t* flags,
                       NewLeaf* list) {
  Buffer<Index> buffer(context, old.leaves);
  // Becomes the number of unflagged nodes that span the gap after each leaf.
  Index* const spans = buffer.data();
  const auto mark_ends = [old, flags, spans](Index node) {
    if (flags[node] != 0) return;
    const LeafRun run = old.leaves_of(node);
    atomic_add(spans + run.first, 1);
    atomic_add(spans + run.last, ~Index{0});
  };
  const auto weigh = [spans, leaf_flags = flags + internal_nodes_of(old.leaves),
                      start = old.leaf_starts](std::size_t leaf) {
    if (leaf > 0 && spans[leaf - 1] != 0) return tally(0, 0);
    const bool is_kept = spans[leaf] == 0 && leaf_flags[leaf] != 0;
    return tally(1, is_kept ? start[leaf + 1] - start[leaf] : 0);
  };
  const auto enter = [list](std::size_t leaf, Offset before, Offset own) {
    if (own != 0) list[leaves_in(before)] = {static_cast<Index>(leaf), objects_in(before)};
  };
  Readback<Offset> total(context);
  const auto finish = [list, end = old.leaves, out = total.slot()](Offset all) {
    list[leaves_in(all)] = {end, objects_in(all)};
    *out = all;
  };
  Scan<Index> span_scan(context, old.leaves);
  Scan<Offset> leaf_scan(context, old.leaves);
  run_phases(context, item_phase(old.leaves, [spans](Index leaf) { spans[leaf] = 0; }),
             item_phase(internal_nodes_of(old.leaves), mark_ends),
             span_scan.phases([spans](std::size_t leaf) { return spans[leaf]; },
                              [spans](std::size_t leaf, Index before, Index own) {
                                spans[leaf] = before + own;
                              }),
             leaf_scan.phases(weigh, enter, Offset{0}, std::plus<Offset>{}, finish));
  return total.get();
}

/// Writes each new leaf and its objects.
template <MortonCode Code>
struct LeafCopier {
  RadixLayout<Code> old;
  const Code* old_codes;
  const NewLeaf* list;
  LinkWriter writer;
  Code* codes;
  Index* order;
  Index* objects;
  Index* leaf_starts;
  Code* leaf_codes;
  std::uint8_t* stubs;
  std::uint8_t* prefixes;

  KITH_INLINE void operator()(Index leaf) const {
    const NewLeaf own = list[leaf];
    leaf_starts[leaf] = own.start;
    if (leaf == writer.linker.leaves) return;
    const NewLeaf next = list[leaf + 1];
    const Index node = old.node_over(own.old_leaf, next.old_leaf - 1);
    leaf_codes[leaf] = old.leaf_codes[own.old_leaf];
    stubs[leaf] = own.start == next.start ? 1 : 0;
    prefixes[leaf] = static_cast<std::uint8_t>(old.prefix_of(node).bits);
    writer.prepare(leaf, [this](Index k) { return old.leaf_codes[list[k].old_leaf]; });
    for (Index slot = own.start, from = old.leaf_starts[own.old_leaf]; slot < next.start;
         ++slot, ++from) {
      codes[slot] = old_codes[from];
      order[slot] = slot;
      objects[slot] = old.order[from];
    }
  }
};

}  // namespace

template <class Code>
CutArrays<Code> cut_arrays(Context& context, const RadixArrays<Code>& arrays,
                           View<const std::uint8_t> flags) {
  check_tree_is_on(context, arrays.location(), "cut");
  check_one_per_node("cut", "flags", flags.size(), nodes_of(arrays.leaves()));
  const auto staged = stage_input(context, flags, "flags");
  const RadixLayout<Code> old = arrays.layout();
  Buffer<NewLeaf> list(context, old.leaves + 1);
  const Offset total = list_new_leaves(context, old, staged.data(), list.data());
  const Index leaves = leaves_in(total);
  const Index count = objects_in(total);

  CutArrays<Code> cut{arrays_for<Code>(context, {context, count}, {context, count}, leaves),
                      {context, nodes_of(leaves)},
                      {context, count}};
  RadixArrays<Code>& top = cut.arrays;
  const Linking linking(context, leaves, top.karras);
  const LeafCopier<Code> copier{old,
                                arrays.sorted_codes.data(),
                                list.data(),
                                linking.writer(),
                                top.sorted_codes.data(),
                                top.order.data(),
                                cut.objects.data(),
                                top.leaf_starts.data(),
                                top.leaf_codes.data(),
                                top.stubs.data(),
                                top.leaf_prefixes.data()};
  top.cells = {context, nodes_of(leaves)};
  const auto map_node = [old, layout = top.layout(), entry = list.data(), map = cut.node_map.data(),
                         cell = top.cells.data()](Index node) KITH_INLINE_LAMBDA {
    const LeafRun run = layout.leaves_of(node);
    map[node] = old.node_over(entry[run.first].old_leaf, entry[run.last + 1].old_leaf - 1);
    cell[node] = layout.prefix_of(node).cell();
  };
  run_phases(context, item_phase(leaves + 1, copier), linking.climb_phase(),
             item_phase(nodes_of(leaves), map_node));
  top.has_cells = true;
  return cut;
}

template CutArrays<std::uint32_t> cut_arrays(Context&, const RadixArrays<std::uint32_t>&,
                                             View<const std::uint8_t>);
template CutArrays<std::uint64_t> cut_arrays(Context&, const RadixArrays<std::uint64_t>&,
                                             View<const std::uint8_t>);

}  // namespace kith::detail
