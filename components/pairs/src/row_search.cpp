#include "kith/pairs/detail/row_search.hpp"

#include "kith/buffer/algorithms/scan.hpp"
#include "kith/pairs/detail/tuning.hpp"
#include "list_memory.hpp"

namespace kith::detail {

struct RowSearch::StagedSearch {
  Buffer<StagedRow> rows;
  Buffer<Index> entries;
  Buffer<Index> slots_left_out;
  Buffer<StageCounters> counters;
  Buffer<HomeName> long_rows;
  RowPieces pieces{};
  Buffer<Index> piece_lengths = {};
};

void RowSearch::build(Context& context, EntryKind kind, Rows<Index>& rows) const {
  try {
    if (!context.is_host() && row_count() > (has_long_rows_ ? sampled_rows : few_homes)) {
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
  if (has_long_rows_ && !context.is_host() && row_count() > 0)
    stage_and_pack(context, plan_to_count(), kind, rows);
  else
    TwoPassSearch::build(context, kind, rows);
}

void RowSearch::count_rows(Context& context, Index* lengths) const {
  if (!has_long_rows_ || context.is_host()) {
    TwoPassSearch::count_rows(context, lengths);
    return;
  }
  const StagedSearch staged = run_stage(context, plan_to_count(), EntryKind::ids, {});
  for_each(context, row_count(),
           [lengths, row = staged.rows.data()](Index id) { lengths[id] = row[id].length; });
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
    const bool will_do = (has_long_rows_ && shape == longest_uneven_shape) ||
                         all - kept <= all * (last ? worst_share_left_out : good_share_left_out);
    if (!will_do) continue;
    const double capacity =
        kept / sampled_rows * homes.groups + double{spare_entries_per_row} * row_count();
    return StagePlan{homes, shape,
                     static_cast<Index>(std::min<double>(capacity, StagedRow::left_out - 1))};
  }
  return {};
}

auto RowSearch::run_stage(Context& context, StagePlan plan, EntryKind kind,
                          std::optional<Offset> reusable) const -> StagedSearch {
  const Index count = row_count();
  StagedSearch staged{{context, count},
                      {context, plan.capacity},
                      {context, count},
                      upload(context, std::array<StageCounters, 1>{}),
                      {context, has_long_rows_ ? count : 0}};
  stage_all(context,
            {plan.homes, staged.rows.data(), staged.entries.data(), plan.capacity,
             staged.slots_left_out.data(), staged.counters.data(), kind, staged.long_rows.data()},
            plan.shape);
  if (has_long_rows_) count_long_rows(context, staged, reusable);
  return staged;
}

void RowSearch::count_long_rows(Context& context, StagedSearch& staged,
                                std::optional<Offset> reusable) const {
  constexpr Index most_pieces = 256;
  const Index count = download(staged.counters).front().long_rows;
  if (count == 0) return;
  const RowPieces pieces{staged.long_rows.data(), count,
                         std::clamp<Index>(long_row_pieces / count, 1, most_pieces)};
  staged.pieces = pieces;
  staged.piece_lengths = {context, pieces.size()};
  Index* const lengths = staged.piece_lengths.data();
  const auto count_into = [&](CountSink sink) {
    sink.by_group = true;
    count_pieces(context, sink, pieces);
  };
  if (reusable)
    count_within_memory(context, lengths, most_entries(), *reusable, count_into);
  else
    count_into({.lengths = lengths});
  for_each(context, count, [=, row = staged.rows.data()](Index number) {
    Index length = 0;
    for (Index piece = 0; piece < pieces.per_row; ++piece)
      length += lengths[number * pieces.per_row + piece];
    row[pieces.rows[number].id].length = length;
  });
}

void RowSearch::fill_long_rows(Context& context, const StagedSearch& staged, Buffer<Offset>& starts,
                               const ListSink& sink) const {
  const RowPieces pieces = staged.pieces;
  if (pieces.count == 0) return;
  for_each(context, pieces.count,
           [=, length = staged.piece_lengths.data(), start = starts.data(),
            of_row = sink.offsets](Index number) {
             Offset next = of_row[pieces.rows[number].id];
             for (Index piece = number * pieces.per_row; piece < (number + 1) * pieces.per_row;
                  ++piece) {
               start[piece] = next;
               next += length[piece];
             }
           });
  fill_pieces(context, {{.offsets = starts.data(), .entries = sink.entries, .kind = sink.kind}},
              pieces);
}

void RowSearch::stage_and_pack(Context& context, StagePlan plan, EntryKind kind,
                               Rows<Index>& rows) const {
  const Index count = row_count();
  const StagedSearch staged = run_stage(context, plan, kind, rows.capacity_in(context));
  Readback<Index> rows_left_out(context);
  Buffer<Offset> piece_starts(context,
                              staged.pieces.size());  // nothing may fail once `rows` change
  constexpr std::size_t words = sizeof(StagedRow) / sizeof(Index);
  lay_out(
      context,
      row_offsets(context, {&staged.rows.data()->length, words * count, context.device()}, words),
      rows);

  const ListSink sink{
      .offsets = rows.offsets().data(), .entries = rows.values().data(), .kind = kind};
  const PackRows pack{count,        staged.rows.data(), staged.entries.data(),
                      sink.offsets, sink.entries,       first_number(kind)};
  for_each_team<TeamShape{PackRows::rows_per_team}>(
      context, static_cast<Index>(divide_rounding_up(count, PackRows::rows_per_team)),
      [pack, counter = staged.counters.data(), report = rows_left_out.slot()]<TeamType Team>(
          Team team, Index number) KITH_INLINE_LAMBDA {
        if (number == 0 && Team::rank() == 0) *report = counter->rows_left_out;
        pack(team, number);
      });
  fill_some(context, sink, {rows_left_out.get(), 1, staged.slots_left_out.data()});
  fill_long_rows(context, staged, piece_starts, sink);
}

}  // namespace kith::detail
