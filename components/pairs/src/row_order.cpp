#include "row_order.hpp"

#include "kith/buffer/algorithms/row_offsets.hpp"
#include "kith/pairs/detail/list_room.hpp"
#include "kith/sorting/segmented_sort.hpp"
#include "short_row_sorts.hpp"

namespace kith::detail {
namespace {

/// Copies the rows that are in `long_rows` between its values and those of `rows`.
void copy_long_rows(Context& context, Rows<Index>& rows, Rows<Index>& long_rows, bool back) {
  for_each_shared_row(context, rows.size(),
                      [back, offsets = rows.offsets().data(), entries = rows.values().data(),
                       long_offsets = long_rows.offsets().data(),
                       long_entries = long_rows.values().data()](Index row, RowShare share)
                          KITH_INLINE_LAMBDA {
                            Index* const own = entries + offsets[row];
                            Index* const apart = long_entries + long_offsets[row];
                            const Offset length = long_offsets[row + 1] - long_offsets[row];
                            for (Offset place = share.first; place < length; place += share.step)
                              (back ? own : apart)[place] = (back ? apart : own)[place];
                          });
}

/// Runs `body_for(rows_to_sort)` on `groups` groups, and `sort_long` on a copy of the rows that it
/// leaves.
template <std::invocable<RowsToSort> BodyFor, std::invocable<Rows<Index>&> SortLong>
void sort_rows(Context& context, Rows<Index>& rows, Index groups, const BodyFor& body_for,
               const SortLong& sort_long) {
  if (rows.entries() == 0) return;
  Readback<bool> any_long(context, false);
  run_compiled_groups(
      context, groups,
      body_for(RowsToSort{rows.offsets().data(), rows.values().data(), any_long.slot()}));
  if (!any_long.get()) return;

  Buffer<Index> lengths(context, rows.size());
  for_each(context, rows.size(), [view = rows.view(), length = lengths.data()](Index row) {
    const std::size_t own = view[row].size();
    length[row] = own > longest_ranked_row ? static_cast<Index>(own) : 0;
  });
  RowOffsets layout = row_offsets(context, lengths.view());
  check_sortable(layout.entries);
  Rows<Index> long_rows(std::move(layout.offsets), {context, layout.entries});
  copy_long_rows(context, rows, long_rows, false);
  sort_long(long_rows);
  copy_long_rows(context, rows, long_rows, true);
}

template <Precision Real, std::invocable<Pair<Real>> KeyOf>
void sort_by_key(Context& context, const PairTest<Real>& test, Rows<Index>& slots, KeyOf key_of) {
  Buffer<std::invoke_result_t<KeyOf, Pair<Real>>> keys(context, slots.entries());
  for_each_entry(context, test, slots, WriteColumn<Real, KeyOf>{key_of, keys.data()});
  sort_segments_by_key(context, slots.offsets(), keys, slots.values());
}

}  // namespace

void sort_indices(Context& context, Rows<Index>& rows) {
  sort_rows(
      context, rows,
      static_cast<Index>(divide_rounding_up(rows.size(), SortShortIndices::rows_per_group)),
      [&](RowsToSort all) { return SortShortIndices{all, rows.size()}; },
      [&](Rows<Index>& some) { sort_segments(context, some.offsets(), some.values()); });
}

template <Precision Real>
void sort_slots(Context& context, const PairTest<Real>& test, RowOrder order, Rows<Index>& slots) {
  if (order == RowOrder::any) return;
  const bool by_distance = order == RowOrder::by_distance;
  sort_rows(
      context, slots, test.homes.points.size(),
      [&](RowsToSort all) { return SortShortSlots<Real>{all, test, by_distance}; },
      [&](Rows<Index>& some) {
        sort_by_key(context, test, some,
                    [](const Pair<Real>& pair) KITH_INLINE_LAMBDA { return pair.j; });
        if (by_distance)
          sort_by_key(context, test, some, [](const Pair<Real>& pair) KITH_INLINE_LAMBDA {
            return pair.squared_distance;
          });
      });
}

template void sort_slots(Context&, const PairTest<float>&, RowOrder, Rows<Index>&);
template void sort_slots(Context&, const PairTest<double>&, RowOrder, Rows<Index>&);

}  // namespace kith::detail
