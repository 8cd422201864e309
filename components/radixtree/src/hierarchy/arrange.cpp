#include "hierarchy/crowds.hpp"
#include "kith/morton.hpp"
#include "kith/radixtree/detail/hierarchy.hpp"

namespace kith::detail {
namespace {

/// Returns `use(lattice)`. Flat clouds get codes in two dimensions, whose bits all count.
template <MortonCode Code, Precision Real, std::invocable<Lattice<Code, Real>> Use>
auto with_lattice(const PointsView<Real>& centres, const Box<Real>& bounds, const Use& use) {
  if (centres.dimensions() == 2) return use(Lattice<Code, Real, 2>(cube_around(bounds)));
  return use(Lattice<Code, Real>(cube_around(bounds)));
}

/// Whether a sample of the items, hashed by their codes, shows a crowd. Spreading crowds afterwards
/// takes twice as long as sorting by longer codes.
template <Precision Real, int dimensions>
bool shows_crowds(Context& context, const PointsView<Real>& centres,
                  const Lattice<std::uint32_t, Real, dimensions>& lattice) {
  constexpr Index step = 16;
  constexpr Index crowd = 8;  // in a table a quarter full, not by chance
  const Index samples = centres.size() / step;
  const auto bits = static_cast<Index>(std::bit_width(samples)) + 1;
  Buffer<Index> counts(context, std::size_t{1} << bits);
  Readback<bool> crowded(context, false);
  const auto clear = [count = counts.data()](Index i) { count[i] = 0; };
  const auto tally = [=, count = counts.data(), report = crowded.slot()](Index sample) {
    const Index place = lattice.code_of(centres[sample * step]) * 0x9E3779B9U >> (32 - bits);
    if (atomic_add(count + place, 1) + 1 == crowd) atomic_store(report, true);
  };
  run_phases(context, item_phase(Index{1} << bits, clear), item_phase(samples, tally));
  return crowded.get();
}

/// Empty if the items need longer codes.
template <Precision Real>
Buffer<std::uint32_t> short_codes_of(Context& context, const PointsView<Real>& centres,
                                     const Box<Real>& bounds) {
  if (centres.size() > most_items_for_short_codes) return {};
  return with_lattice<std::uint32_t>(centres, bounds, [&](const auto& lattice) {
    Buffer<std::uint32_t> codes;
    if (centres.size() >= fewest_items_to_sample && shows_crowds(context, centres, lattice))
      return codes;
    codes.reset(context, centres.size());
    encode_points(context, lattice, centres, codes);
    return codes;
  });
}

/// The top bits of 64-bit codes, enough for 2^15 cells an item, below the item's class.
template <Precision Real>
SortedKeys<std::uint64_t> sorted_long_codes(Context& context, const PointsView<Real>& centres,
                                            const Box<Real>& bounds, ItemClasses classes) {
  const auto class_bits = static_cast<int>(std::bit_width(classes.count - 1));
  const int wanted = class_bits + static_cast<int>(std::bit_width(centres.size())) + 15;
  const int bits = std::min((wanted + 7) / 8 * 8, 62);
  const int dropped = (centres.dimensions() == 2 ? 62 : 63) - (bits - class_bits);
  Buffer<std::uint64_t> codes(context, centres.size());
  with_lattice<std::uint64_t>(centres, bounds, [&](const auto& lattice) {
    transform(
        context, codes.size(), [centres](std::size_t i) { return centres[static_cast<Index>(i)]; },
        [=, code = codes.data()](std::size_t i, const Vec3<Real>& centre) {
          const Offset own_class = classes.of_item == nullptr ? 0 : classes.of_item[i];
          code[i] = own_class << (bits - class_bits) | lattice.code_of(centre) >> dropped;
        });
  });
  return sorted_with_order(context, codes, {.end_bit = bits});
}

/// Runs `before`, then lists the leaves that `marks` end.
template <Phases Before>
void list_leaves(Context& context, const Before& before, const LeafMark* marks,
                 Hierarchy& hierarchy) {
  Scan<Index> scan(context, hierarchy.order.size());
  Readback<Index> leaves(context);
  const auto list = [start = hierarchy.leaf_starts.data(), kinship = hierarchy.kinship.data(),
                     meeting = hierarchy.meetings.data(),
                     marks](std::size_t slot, Index leaf, Index ends_leaf) {
    if (slot == 0) start[0] = 0;
    if (ends_leaf == 0) return;
    start[leaf + 1] = static_cast<Index>(slot) + 1;
    kinship[leaf] = marks[slot];
    meeting[leaf] = Linker<StoredKinship>::nobody;
  };
  run_phases(
      context, before,
      scan.phases([marks](std::size_t slot) { return marks[slot] != 0 ? 1U : 0U; }, list, Index{0},
                  std::plus<Index>{}, [out = leaves.slot()](Index total) { *out = total; }));
  hierarchy.leaves = leaves.get();
}

template <MortonCode Code, Precision Real>
Hierarchy hierarchy_of(Context& context, const PointsView<Real>& centres, SortedKeys<Code> sorted,
                       Index leaf_size) {
  const Index count = centres.size();
  Hierarchy hierarchy{std::move(sorted.order), 0, Buffer<Index>(context, std::size_t{count} + 1),
                      Buffer<LeafMark>(context, count), Buffer<Index>(context, count)};
  Buffer<LeafMark> marks(context, count);
  Readback<bool> crowded(context, false);
  const SortedCodes<Code> codes{sorted.keys.data(), count, leaf_size};
  const auto mark = [codes, out = marks.data(), report = crowded.slot()](Index slot) {
    out[slot] = static_cast<LeafMark>(slot + 1 == codes.count ? 1 : codes.mark_after(slot, slot));
    if (codes.crowds(slot) && (slot == 0 || !codes.crowds(slot - 1))) atomic_store(report, true);
  };
  list_leaves(context, item_phase(count, mark), marks.data(), hierarchy);
  if (!crowded.get()) return hierarchy;

  Buffer<std::uint64_t> wide(context, count);
  for_each(context, count, [codes, out = wide.data()](Index i) { out[i] = codes.codes[i]; });
  sorted.keys = {};
  spread_crowds(context, centres, std::move(wide), leaf_size, hierarchy.order.data(), marks.data());
  list_leaves(context, item_phase(Index{0}, mark), marks.data(), hierarchy);
  return hierarchy;
}

}  // namespace

template <class Real>
Hierarchy arrange(Context& context, const PointsView<Real>& centres, const Box<Real>& bounds,
                  Index leaf_size, ItemClasses classes) {
  if (centres.size() == 0) return {};
  Buffer<std::uint32_t> codes;
  if (classes.count <= 1) codes = short_codes_of(context, centres, bounds);
  if (codes.empty())
    return hierarchy_of(context, centres, sorted_long_codes(context, centres, bounds, classes),
                        leaf_size);
  auto sorted = sorted_with_order(context, codes);
  codes = {};
  return hierarchy_of(context, centres, std::move(sorted), leaf_size);
}

template Hierarchy arrange(Context&, const PointsView<float>&, const Box<float>&, Index,
                           ItemClasses);
template Hierarchy arrange(Context&, const PointsView<double>&, const Box<double>&, Index,
                           ItemClasses);

}  // namespace kith::detail
