#include "kith/pairs/detail/row_search.hpp"

#include <functional>

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/pairs/detail/tuning.hpp"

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

Buffer<Index> allocate_entries(Context& context, Offset entries) {
  try {
    return Buffer<Index>(context, entries);
  } catch (const OutOfMemory&) {
    refuse(context, entries);
  }
}

}  // namespace

NeighbourCounts RowSearch::count(Context& context) const {
  Buffer<Index> lengths(context, rows_);
  count_all(context, {.lengths = lengths.data()});
  const Offset total = transform_reduce(
      context, rows_, Offset{0},
      [length = lengths.data()](std::size_t row) { return Offset{length[row]}; },
      std::plus<Offset>{});
  return {kind_, std::move(lengths), total};
}

NeighbourList RowSearch::list(Context& context) const {
  if (const auto plan = plan_stage(context)) {
    try {
      return {kind_, stage_and_pack(context, *plan)};
    } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): it may fit without the stage
    }
  }
  return {kind_, count_and_fill(context)};
}

Rows<Index> RowSearch::count_and_fill(Context& context) const {
  Buffer<Index> lengths(context, rows_);
  count_within_memory(context, lengths.data());
  RowOffsets layout = row_offsets(context, lengths.view());
  lengths = {};
  Buffer<Index> entries = allocate_entries(context, layout.entries);
  if (layout.entries > 0)
    fill_all(context, {.offsets = layout.offsets.data(), .entries = entries.data()});
  return {std::move(layout.offsets), std::move(entries)};
}

void RowSearch::count_within_memory(Context& context, Index* lengths) const {
  Offset limit = room_for_entries(context, false);
  if (Offset{rows_} * candidates_ <= limit) {
    count_all(context, {.lengths = lengths});
    return;
  }
  for (;;) {
    auto running = upload(context, std::array<Offset, 1>{});
    count_all(context, {.lengths = lengths, .long_rows_total = running.data(), .limit = limit});
    const Offset counted = download(running).front();
    if (counted <= limit) return;
    limit = room_for_entries(context, true);  // memory may have been freed since it was measured
    if (counted > limit) refuse(context, counted);
  }
}

std::optional<RowSearch::StagePlan> RowSearch::plan_stage(Context& context) const {
  if (context.is_host() || rows_ <= few_homes) return {};
  Readback<std::array<Index, sampled_rows>> sample(context);
  const Index step = rows_ / sampled_rows;
  count_some(context, {.lengths = sample.slot()->data(), .sample_step = step},
             {sampled_rows, step});
  const auto lengths = sample.get();
  const auto entries_in_rows_up_to = [&](Index longest) {
    Offset entries = 0;
    for (const Index length : lengths) entries += length <= longest ? length : 0;
    return static_cast<double>(entries);
  };

  const double all = entries_in_rows_up_to(candidates_);
  for (std::size_t shape = 0; shape < stage_shapes.size(); ++shape) {
    const double kept = entries_in_rows_up_to(stage_shapes[shape].row_capacity);
    const bool last = shape + 1 == stage_shapes.size();
    if (all - kept > all * (last ? worst_share_left_out : good_share_left_out)) continue;
    const double capacity = (kept / sampled_rows + spare_entries_per_row) * rows_;
    return StagePlan{shape,
                     static_cast<Index>(std::min<double>(capacity, StagedRow::left_out - 1))};
  }
  return {};
}

Rows<Index> RowSearch::stage_and_pack(Context& context, StagePlan plan) const {
  Buffer<StagedRow> staged_rows(context, rows_);
  Buffer<Index> staged_entries(context, plan.capacity);
  Buffer<Index> slots_left_out(context, rows_);
  auto counters = upload(context, std::array<StageCounters, 1>{});
  stage_all(context,
            {staged_rows.data(), staged_entries.data(), plan.capacity, slots_left_out.data(),
             counters.data()},
            plan.shape);

  Buffer<Offset> offsets(context, std::size_t{rows_} + 1);
  Scan<Offset> scan(context, offsets.size());
  Readback<StageCounters> outcome(context);
  run_phases(context,
             scan.phases([rows = rows_, row = staged_rows.data()](
                             std::size_t i) { return i < rows ? Offset{row[i].length} : 0; },
                         [rows = rows_, offset = offsets.data(), counter = counters.data(),
                          out = outcome.slot()](std::size_t i, Offset before, Offset) {
                           offset[i] = before;
                           if (i == rows) *out = {before, counter->rows_left_out};
                         }));
  const StageCounters found = outcome.get();

  Buffer<Index> entries = allocate_entries(context, found.entries);
  launch_teams<TeamShape{PackRows::rows_per_team}>(
      context.device(), divide_rounding_up(rows_, PackRows::rows_per_team),
      PackRows{rows_, staged_rows.data(), staged_entries.data(), offsets.data(), entries.data()});
  fill_some(context, {.offsets = offsets.data(), .entries = entries.data()},
            {found.rows_left_out, 1, slots_left_out.data()});
  return {std::move(offsets), std::move(entries)};
}

}  // namespace kith::detail
