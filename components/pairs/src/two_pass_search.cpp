#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"
#include "list_memory.hpp"

namespace kith::detail {

NeighbourCounts TwoPassSearch::count(Context& context, ListKind kind) const {
  Buffer<Index> lengths(context, rows_);
  count_rows(context, lengths.data());
  const Offset total = reduce(context, lengths, Offset{0});
  return {kind, std::move(lengths), total};
}

void TwoPassSearch::build(Context& context, EntryKind kind, Rows<Index>& rows) const {
  Buffer<Index> lengths(context, rows_);
  count_within_memory(context, lengths.data(), most_entries(), rows.capacity_in(context),
                      [&](const CountSink& sink) { count_all(context, sink); });
  RowOffsets layout = row_offsets(context, lengths.view());
  lengths = {};
  // The fill may need memory too, if a caller's code goes through very long rows on the host.
  Rows<Index> next;
  Rows<Index>& target = layout.entries <= rows.capacity_in(context) ? rows : next;
  lay_out(context, std::move(layout), target);
  if (&target == &rows) next = std::exchange(rows, {});
  if (next.entries() > 0)
    fill_all(context,
             {.offsets = next.offsets().data(), .entries = next.values().data(), .kind = kind});
  rows = std::move(next);
}

}  // namespace kith::detail
