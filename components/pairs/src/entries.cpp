#include "kith/pairs/detail/entries.hpp"

#include "kith/buffer/algorithms/copy.hpp"
#include "row_order.hpp"

namespace kith::detail {
namespace {

/// One of a list's optional arrays, with memory set aside before anything in the list changes.
template <Portable T>
class NextColumn {
 public:
  NextColumn(const Context& context, bool wanted, Offset entries, std::optional<Buffer<T>>& column)
      : context_(context), column_(column), entries_(entries), wanted_(wanted) {
    if (wanted && (!column || column->capacity_in(context) < entries))
      fresh_.emplace(context, entries);
  }

  /// Puts the array in the list, and returns where to write it, or null if it is not wanted.
  T* install() {
    if (!wanted_ || fresh_)
      column_ = std::move(fresh_);
    else
      column_->reset(context_, entries_);
    return wanted_ ? column_->data() : nullptr;
  }

 private:
  const Context& context_;
  std::optional<Buffer<T>>& column_;
  std::optional<Buffer<T>> fresh_;
  Offset entries_;
  bool wanted_;
};

/// A GPU is slow to store triples, so there the shifts must start as zero, which most of them stay.
template <Precision Real>
struct WriteEntry {
  Index* indices;
  Shift* shifts;
  Vec3<Real>* separations;
  Real* distances;
  std::array<Index, 2>* pair_array;

  KITH_INLINE void expect(Offset first, Offset last) const {
    prefetch_row(indices, first, last);
    prefetch_row(shifts, first, last);
    prefetch_row(separations, first, last);
    prefetch_row(distances, first, last);
    prefetch_row(pair_array, first, last);
  }

  KITH_INLINE void operator()(Offset entry, const Pair<Real>& pair) const {
    indices[entry] = pair.j;
    if (shifts != nullptr && !(in_gpu_pass && is_zero(pair.shift))) shifts[entry] = pair.shift;
    if (separations != nullptr) separations[entry] = pair.separation;
    if (distances != nullptr) distances[entry] = root_of(pair.squared_distance);
    if (pair_array != nullptr) pair_array[entry] = {pair.i, pair.j};
  }
};

/// Empty on the host, which has no use for it.
template <Precision Real>
Buffer<Index> slots_of_rows(Context& context, const SlotSetView<Real>& homes, Index rows) {
  if (context.is_host()) return {};
  Buffer<Index> slots(context, rows);
  for_each(context, homes.points.size(), [homes, slot_of = slots.data()](Index slot) {
    if (!homes.has(slot, SlotFlags::ghost)) slot_of[homes.points[slot].id] = slot;
  });
  return slots;
}

template <Precision Real>
void finish_list(Context& context, const PairTest<Real>& test, Rows<Index> slots,
                 const ListContents& contents, const Tagger& tagger, ListStorage& list) {
  sort_slots(context, test, contents.order, slots);

  const Buffer<Index> slot_of_row = slots_of_rows(context, test.homes, slots.size());

  using Other = std::conditional_t<std::same_as<Real, float>, double, float>;
  ListColumns& columns = list.columns;
  const Offset entries = slots.entries();
  NextColumn shifts(context, contents.shifts, entries, columns.shifts);
  NextColumn separations(context, contents.separations, entries,
                         std::get<ListColumns::Column<Vec3<Real>>>(columns.separations));
  NextColumn distances(context, contents.distances, entries,
                       std::get<ListColumns::Column<Real>>(columns.distances));
  NextColumn pair_array(context, contents.pair_array, entries, columns.pair_array);
  NextColumn tags(context, static_cast<bool>(tagger), entries, columns.tags);
  // Without room of its own the list takes over the slots, and they turn into indices in place.
  const bool has_room = list.rows.capacity_in(context) >= entries;
  if (has_room) list.rows.reset(context, upload(context, slots.offsets()), entries);

  std::get<ListColumns::Column<Vec3<Other>>>(columns.separations).reset();
  std::get<ListColumns::Column<Other>>(columns.distances).reset();
  if (Index* const tag = tags.install()) tagger(slots, tag);
  Shift* const shift = shifts.install();
  if (shift != nullptr && !context.is_host())
    fill(context, view_as<Index>(View(shift, entries, context.device())), 0);
  for_each_entry(context, test, slots,
                 WriteEntry<Real>{(has_room ? list.rows : slots).values().data(), shift,
                                  separations.install(), distances.install(), pair_array.install()},
                 slot_of_row.data());
  if (!has_room) list.rows = std::move(slots);
}

/// Replaces `rows`, in their own memory if it is large enough.
void take_over(Context& context, Rows<Index> found, Rows<Index>& rows) {
  if (rows.capacity_in(context) < found.entries()) {
    rows = std::move(found);
    return;
  }
  rows.reset(context, upload(context, found.offsets()), found.entries());
  copy(context, std::as_const(found).values(), rows.values());
}

}  // namespace

template <Precision Real>
void build_list(Context& context, const TwoPassSearch& search, const PairTest<Real>& test,
                ListKind kind, const ListContents& contents, const Tagger& tagger,
                ListStorage& list) {
  if (contents == ListContents{} && !tagger) {
    search.build(context, EntryKind::ids, list.rows);
    list.columns = {};
  } else if (!needs_slots(contents) && !tagger) {
    Rows<Index> rows;
    search.build(context, EntryKind::ids, rows);
    sort_indices(context, rows);
    take_over(context, std::move(rows), list.rows);
    list.columns = {};
  } else {
    Rows<Index> slots;
    search.build(context, EntryKind::slots, slots);
    finish_list(context, test, std::move(slots), contents, tagger, list);
  }
  list.kind = kind;
}

template void build_list(Context&, const TwoPassSearch&, const PairTest<float>&, ListKind,
                         const ListContents&, const Tagger&, ListStorage&);
template void build_list(Context&, const TwoPassSearch&, const PairTest<double>&, ListKind,
                         const ListContents&, const Tagger&, ListStorage&);

}  // namespace kith::detail
