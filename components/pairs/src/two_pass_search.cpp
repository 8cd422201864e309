

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"
#include "list_memory.hpp"

namespace kith::detail {
namespace {

Offset room_for_entries(Context& context, bool refresh) {
  return context.pool()->room(refresh) / sizeof(Index);
}

}  // namespace

void refuse_entries(Context& context, double entries) {
  const auto bytes = static_cast<std::size_t>(std::min(entries * sizeof(Index), 0x1p63));
  throw OutOfMemory(describe("kith: the list has at least ", bytes / sizeof(Index),
                             " entries and needs at least ", bytes, " bytes, but device '",
                             context.device().name(), "' has ", context.pool()->room(true),
                             " available; search a shorter range, or only count"),
                    bytes);
}

void check_room_for_entries(Context& context, double entries) {
  // A list that is being rebuilt may have the room already.
  const auto fits = [&](bool refresh) {
    const Offset reusable = context.pool()->usage().in_use / sizeof(Index);
    return entries <= static_cast<double>(std::max(reusable, room_for_entries(context, refresh)));
  };
  if (!fits(false) && !fits(true)) refuse_entries(context, entries);
}

void lay_out(Context& context, RowOffsets layout, Rows<Index>& rows) {
  try {
    rows.reset(context, std::move(layout.offsets), layout.entries);
  } catch (const OutOfMemory&) {
    refuse_entries(context, static_cast<double>(layout.entries));
  }
}

NeighbourCounts TwoPassSearch::count(Context& context, ListKind kind) const {
  Buffer<Index> lengths(context, rows_);
  count_rows(context, lengths.data());
  const Offset total = reduce(context, lengths, Offset{0});
  return {kind, std::move(lengths), total};
}

void TwoPassSearch::build(Context& context, EntryKind kind, Rows<Index>& rows) const {
  {
    Buffer<Index> lengths(context, rows_);
    count_within_memory(context, lengths.data(), rows.capacity_in(context),
                        [&](const CountSink& sink) { count_all(context, sink); });
    lay_out(context, row_offsets(context, lengths.view()), rows);
  }
  if (rows.entries() > 0)
    fill_all(context,
             {.offsets = rows.offsets().data(), .entries = rows.values().data(), .kind = kind});
}

void TwoPassSearch::count_within_memory(Context& context, Index* lengths, Offset reusable,
                                        const std::function<void(const CountSink&)>& count) const {
  Offset limit = std::max(reusable, room_for_entries(context, false));
  if (Offset{rows_} * candidates_ <= limit) {
    count({.lengths = lengths});
    return;
  }
  for (;;) {
    auto running = upload(context, std::array<Offset, 1>{});
    count({.lengths = lengths, .long_rows_total = running.data(), .limit = limit});
    const Offset counted = download(running).front();
    if (counted <= limit) return;
    limit = room_for_entries(context, true);  // memory may have been freed since it was measured
    if (counted > limit) refuse_entries(context, static_cast<double>(counted));
  }
}

}  // namespace kith::detail
