#include "kith/pairs/detail/row_search.hpp"

#include "kith/buffer/algorithms/scan.hpp"
#include "kith/pairs/detail/tuning.hpp"
#include "list_memory.hpp"

namespace kith::detail {

void RowSearch::build(Context& context, EntryKind kind, Rows<Index>& rows) const {
  try {
    if (!context.is_host() && row_count() > few_homes) {
      // Lanes would mostly idle on slots that are mostly ghosts.
      const Buffer<Index> slots =
          homes_ / 2 > row_count() ? slots_with_rows(context) : Buffer<Index>{};
      if (const auto plan =
              plan_stage(context, {slots.empty() ? homes_ : row_count(), 1, slots.data()})) {
        stage_and_pack(context, *plan, kind, rows);
        return;
      }
    }
  } catch (const OutOfMemory&) {  // NOLINT(bugprone-empty-catch): it may fit without the stage
  }
  TwoPassSearch::build(context, kind, rows);
}

Buffer<Index> RowSearch::slots_with_rows(Context& context) const {
  Buffer<Index> slots(context, row_count());
  Scan<Index>(context, homes_)
      .run(
          context,
          [flags = home_flags_](std::size_t slot) {
            return (flags[slot] & SlotFlags::ghost) == 0 ? 1U : 0U;
          },
          [out = slots.data()](std::size_t slot, Index before, Index has_row) {
            if (has_row != 0) out[before] = static_cast<Index>(slot);
          });
  return slots;
}

std::optional<RowSearch::StagePlan> RowSearch::plan_stage(Context& context,
                                                          HomeChoice homes) const {
  Readback<std::array<Index, sampled_rows>> sample(context);
  count_some(context, {.lengths = sample.slot()->data(), .by_group = true},
             {sampled_rows, homes.groups / sampled_rows, homes.slots});
  const auto lengths = sample.get();
  const auto entries_in_rows_up_to = [&](Index longest) {
    Offset entries = 0;
    for (const Index length : lengths) entries += length <= longest ? length : 0;
    return static_cast<double>(entries);
  };

  const double all = entries_in_rows_up_to(most_points);
  for (std::size_t shape = 0; shape < stage_shapes.size(); ++shape) {
    const double kept = entries_in_rows_up_to(stage_shapes[shape].row_capacity);
    const bool last = shape + 1 == stage_shapes.size();
    if (all - kept > all * (last ? worst_share_left_out : good_share_left_out)) continue;
    const double capacity =
        kept / sampled_rows * homes.groups + double{spare_entries_per_row} * row_count();
    return StagePlan{homes, shape,
                     static_cast<Index>(std::min<double>(capacity, StagedRow::left_out - 1))};
  }
  return {};
}

void RowSearch::stage_and_pack(Context& context, StagePlan plan, EntryKind kind,
                               Rows<Index>& rows) const {
  const Index count = row_count();
  Buffer<StagedRow> staged_rows(context, count);
  Buffer<Index> staged_entries(context, plan.capacity);
  Buffer<Index> slots_left_out(context, count);
  auto counters = upload(context, std::array<StageCounters, 1>{});
  Readback<Index> rows_left_out(context);
  stage_all(context,
            {plan.homes, staged_rows.data(), staged_entries.data(), plan.capacity,
             slots_left_out.data(), counters.data(), kind},
            plan.shape);
  constexpr std::size_t words = sizeof(StagedRow) / sizeof(Index);
  lay_out(
      context,
      row_offsets(context, {&staged_rows.data()->length, words * count, context.device()}, words),
      rows);

  const ListSink sink{
      .offsets = rows.offsets().data(), .entries = rows.values().data(), .kind = kind};
  const PackRows pack{count, staged_rows.data(), staged_entries.data(), sink.offsets, sink.entries};
  for_each_team<TeamShape{PackRows::rows_per_team}>(
      context, static_cast<Index>(divide_rounding_up(count, PackRows::rows_per_team)),
      [pack, counter = counters.data(), report = rows_left_out.slot()]<TeamType Team>(
          Team team, Index number) KITH_INLINE_LAMBDA {
        if (number == 0 && Team::rank() == 0) *report = counter->rows_left_out;
        pack(team, number);
      });
  fill_some(context, sink, {rows_left_out.get(), 1, slots_left_out.data()});
}

}  // namespace kith::detail
