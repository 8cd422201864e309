#include "kith/pairs/detail/list_builder.hpp"

#include <functional>

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"

namespace kith::detail {
namespace {

[[noreturn]] void refuse(Context& context, Offset entries) {
  const std::size_t bytes = entries * sizeof(Index);
  throw OutOfMemory(
      describe("kith: the list has at least ", entries, " entries and needs at least ", bytes,
               " bytes, but device '", context.device().name(), "' has ",
               context.pool()->room(true), " available; lower the cutoff, or only count"),
      bytes);
}

Offset room_for_entries(Context& context, bool refresh) {
  return context.pool()->room(refresh) / sizeof(Index);
}

}  // namespace

NeighbourCounts RowSearch::count(Context& context) const {
  Buffer<Index> lengths(context, rows_);
  run(context, CountSink{lengths.data()});
  const Offset total = transform_reduce(
      context, rows_, Offset{0},
      [length = lengths.data()](std::size_t row) { return Offset{length[row]}; },
      std::plus<Offset>{});
  return {kind_, std::move(lengths), total};
}

void RowSearch::count_within_memory(Context& context, Buffer<Index>& lengths) const {
  Offset limit = room_for_entries(context, false);
  if (Offset{rows_} * candidates_ <= limit) return run(context, CountSink{lengths.data()});
  for (;;) {
    auto running = upload(context, std::array<Offset, 1>{});
    run(context, CountSink{lengths.data(), running.data(), limit});
    const Offset counted = download(running).front();
    if (counted <= limit) return;
    limit = room_for_entries(context, true);  // memory may have been freed since it was measured
    if (counted > limit) refuse(context, counted);
  }
}

NeighbourList RowSearch::list(Context& context) const {
  Buffer<Index> lengths(context, rows_);
  count_within_memory(context, lengths);
  RowOffsets layout = row_offsets(context, lengths.view());
  lengths = {};
  Buffer<Index> entries;
  try {
    entries = Buffer<Index>(context, layout.entries);
  } catch (const OutOfMemory&) {
    refuse(context, layout.entries);
  }
  if (layout.entries > 0) run(context, ListSink{layout.offsets.data(), entries.data()});
  return {kind_, Rows<Index>(std::move(layout.offsets), std::move(entries))};
}

}  // namespace kith::detail
