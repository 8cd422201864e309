// Finds each entry of a new list in the one before it.
#include "kith/buffer/algorithms/equal.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/neighbours/steps/detail/row_loops.hpp"
#include "kith/pairs/detail/shared_rows.hpp"
#include "steps/image_table.hpp"
#include "steps/state.hpp"

namespace kith::detail {
namespace {

constexpr Index gone = ~Index{0};

/// Each point's index in the previous list, or `gone`.
template <Precision Real>
Buffer<Index> previous_indices(Context& context, const VerletState<Real>& previous,
                               const VerletState<Real>& state) {
  View<const std::uint64_t> sorted;
  const Index* order = nullptr;
  if (previous.sorted_ids) {
    sorted = previous.sorted_ids->keys.view();
    order = previous.sorted_ids->order.data();
  }
  const bool same_ids = previous.sorted_ids == state.sorted_ids;
  Buffer<Index> indices(context, state.shape.points);
  for_each(
      context, state.shape.points,
      [=, ids = state.ids.data(), before = previous.shape.points, index = indices.data()](Index i) {
        const std::uint64_t id = same_ids || ids == nullptr ? i : ids[i];
        if (same_ids || order == nullptr) {
          index[i] = id < before ? static_cast<Index>(id) : gone;
          return;
        }
        const std::uint64_t* const at = std::ranges::lower_bound(sorted, id);
        index[i] = at != sorted.end() && *at == id ? order[at - sorted.begin()] : gone;
      });
  return indices;
}

/// Where the old list keeps a pair.
enum class OldRows { both, lower_index, either };

/// Two entries are of one image if their separations, at the old list's last step and now, differ
/// by less than half a cell. That holds however the points were wrapped, and in any cell vectors.
template <Precision Real>
struct MapRow {
  StepPairs<Real> old;
  StepPairs<Real> now;
  const Index* old_index;
  bool old_rows_are_sorted;
  /// Without places, unless the old rows are sorted and have many images of a point.
  ImageTable old_images;
  OldRows old_rows;
  PreviousEntry* map;

  KITH_INLINE void operator()(Index i, RowShare share = {0, 1}) const {
    const Index old_i = old_index[i];
    // Rows keep much of their order, so the next pair is likely to follow the last one found.
    Offset hint = old_i == gone ? 0 : old.offsets[old_i] + share.first;
    for (Offset entry = now.offsets[i] + share.first, last = now.offsets[i + 1]; entry < last;
         entry += share.step) {
      const Index old_j = old_index[now.indices[entry]];
      PreviousEntry found;
      if (old_i != gone && old_j != gone) {
        const bool is_lower_index = old_rows == OldRows::lower_index;
        if (!is_lower_index || old_i <= old_j) found = find({i, entry, old_i, old_j, false}, hint);
        if (found.exists())
          hint = found.entry() + share.step;
        else if (old_rows == OldRows::either || (is_lower_index && old_j <= old_i))
          found = find({i, entry, old_j, old_i, true}, old.offsets[old_j]);
      }
      map[entry] = found;
    }
  }

 private:
  struct Wanted {
    Index i;
    Offset entry;
    Index old_row, old_neighbour;
    bool swapped;
  };

  KITH_INLINE PreviousEntry find(const Wanted& wanted, Offset from) const {
    const Offset first = old.offsets[wanted.old_row];
    const Offset last = old.offsets[wanted.old_row + 1];
    if (old_rows_are_sorted) {
      const auto [low, high] =
          std::equal_range(old.indices + first, old.indices + last, wanted.old_neighbour);
      if (old_images.places != nullptr && low != high) return look_up(wanted, low - old.indices);
      return find_in(wanted, low - old.indices, high - old.indices, low - old.indices);
    }
    return find_in(wanted, first, last, from < last ? from : first);
  }

  /// Goes round the entries from `from` on. The scan is a loop of its own, so that a GPU's threads
  /// compare images together after it.
  KITH_INLINE PreviousEntry find_in(const Wanted& wanted, Offset first, Offset last,
                                    Offset from) const {
    const Index* const row = old.indices + first;
    const auto length = static_cast<Index>(last - first);
    auto place = static_cast<Index>(from - first);
    Index left = length;
    const auto advance = [&]() KITH_INLINE_LAMBDA {
      --left;
      place = place + 1 == length ? 0 : place + 1;
    };
    for (;; advance()) {
      while (left != 0 && row[place] != wanted.old_neighbour) advance();
      if (left == 0) return {};
      if (is_same_image(wanted, first + place)) return {first + place, wanted.swapped};
    }
  }

  /// `sibling` is any old entry of the two points. Its separation tells the shift that is wanted.
  KITH_INLINE PreviousEntry look_up(const Wanted& wanted, Offset sibling) const {
    const Shift back = StepPairs<Real>::nearest_shift(old.frames.of(wanted.old_row).lattice,
                                                      change_since(wanted, sibling));
    const auto part = [&](int k) KITH_INLINE_LAMBDA {
      return static_cast<std::int32_t>(std::int64_t{old.built_shifts[sibling][k]} - back[k]);
    };
    const Index place =
        old_images.place_of(wanted.old_row, wanted.old_neighbour, {part(0), part(1), part(2)});
    if (place == ImageTable::vacant) return {};
    const Offset at = old.offsets[wanted.old_row] + place;
    return find_in(wanted, at, at + 1, at);
  }

  KITH_INLINE bool is_same_image(const Wanted& wanted, Offset old_entry) const {
    if (now.frames.cells == nullptr) return true;
    const Vec3<double> change =
        now.frames.of(wanted.i).lattice.fractions(change_since(wanted, old_entry));
    return __builtin_fabs(change[0]) < 0.5 && __builtin_fabs(change[1]) < 0.5 &&
           __builtin_fabs(change[2]) < 0.5;
  }

  /// The wanted separation, seen from the old row, less that of the old entry.
  KITH_INLINE Vec3<Real> change_since(const Wanted& wanted, Offset old_entry) const {
    const auto separation = [](const StepPairs<Real>& pairs, Offset entry,
                               Index i) KITH_INLINE_LAMBDA {
      return pairs.at(entry, i, load_wide(pairs.points + i)).pair.separation;
    };
    const Vec3<Real> a = separation(old, old_entry, wanted.old_row);
    const Vec3<Real> b = separation(now, wanted.entry, wanted.i);
    const Real sign = wanted.swapped ? -1 : 1;
    return {sign * b[0] - a[0], sign * b[1] - a[1], sign * b[2] - a[2]};
  }
};

}  // namespace

template <Precision Real>
void index_ids(Context& context, const VerletState<Real>* previous, VerletState<Real>& state) {
  if (previous != nullptr && previous->sorted_ids && equal(context, previous->ids, state.ids)) {
    state.sorted_ids = previous->sorted_ids;
    return;
  }
  SortedKeys<std::uint64_t> sorted = sorted_with_order(context, state.ids);
  // The sort is stable, so of two equal ids the later one comes second.
  const Index repeat = transform_reduce(
      context, sorted.keys.size(), gone,
      [id = sorted.keys.data(), order = sorted.order.data()](std::size_t k) {
        return k > 0 && id[k] == id[k - 1] ? order[k] : gone;
      },
      AnyOrder{[](Index a, Index b) { return std::min(a, b); }});
  if (repeat != gone)
    throw std::invalid_argument(describe("kith: ids[", repeat, "] is ",
                                         download(state.ids.view().slice(repeat, 1)).front(),
                                         ", which an earlier point has too"));
  state.sorted_ids = std::make_shared<SortedKeys<std::uint64_t>>(std::move(sorted));
}

template <Precision Real>
void map_entries(Context& context, const VerletState<Real>& previous, VerletState<Real>& state) {
  const Buffer<Index> old_index = previous_indices(context, previous, state);
  OldRows old_rows = previous.list.kind() == ListKind::full ? OldRows::both : OldRows::either;
  if (previous.shape.half && !previous.shape.global_ids) old_rows = OldRows::lower_index;
  const StepPairs<Real> old = previous.pairs();
  const StepPairs<Real> now = state.pairs();
  // Within one height, a point has at most eight images. Unsorted rows are short.
  const bool many_images = previous.rows_are_sorted && previous.shifts &&
                           now.frames.cells != nullptr &&
                           previous.reach * previous.latest.cells.measures().per_height > 1;
  Buffer<Index> places(context,
                       many_images ? ImageTable::places_per_entry * previous.list.entries() : 0);
  ImageTable images;
  if (many_images) {
    images = {old.offsets, old.indices, old.built_shifts, places.data()};
    for_each(context, old.rows, [images](Index row) { images.fill_row(row); });
  }
  const MapRow<Real> map_row{old,
                             now,
                             old_index.data(),
                             previous.rows_are_sorted,
                             images,
                             old_rows,
                             state.previous_entries.data()};
  constexpr Offset shortest_shared_rows = 16;  // on average
  if (state.list.entries() >= shortest_shared_rows * state.shape.points)
    for_each_shared_row(context, state.shape.points, map_row);
  else
    for_each_row(context, state.shape.points, map_row);
}

template void index_ids(Context&, const VerletState<float>*, VerletState<float>&);
template void index_ids(Context&, const VerletState<double>*, VerletState<double>&);
template void map_entries(Context&, const VerletState<float>&, VerletState<float>&);
template void map_entries(Context&, const VerletState<double>&, VerletState<double>&);

}  // namespace kith::detail
