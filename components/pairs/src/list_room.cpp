#include <algorithm>
#include <cmath>
#include <limits>

#include "list_memory.hpp"

namespace kith::detail {
namespace {

Offset room_for_entries(Context& context, bool refresh) {
  return context.pool()->room(refresh) / sizeof(Index);
}

[[noreturn]] void refuse_entries(Context& context, double entries,
                                 std::size_t bytes_each = sizeof(Index)) {
  const auto bytes =
      static_cast<std::size_t>(std::min(entries * static_cast<double>(bytes_each), 0x1p63));
  throw OutOfMemory(
      describe("kith: the list has at least ", bytes / bytes_each, " entries and needs at least ",
               bytes, " bytes, but device '", context.device().name(), "' has ",
               context.pool()->room(true), " available; ask for fewer neighbours"),
      bytes);
}

}  // namespace

void check_room_for_entries(Context& context, double entries, std::size_t bytes_each) {
  // A list that is being rebuilt may have the room already.
  const auto fits = [&](bool refresh) {
    const std::size_t room =
        std::max(context.pool()->usage().in_use, context.pool()->room(refresh));
    return entries * static_cast<double>(bytes_each) <= static_cast<double>(room);
  };
  if (!fits(false) && !fits(true)) refuse_entries(context, entries, bytes_each);
}

void lay_out(Context& context, RowOffsets layout, Rows<Index>& rows) {
  try {
    rows.reset(context, std::move(layout.offsets), layout.entries);
  } catch (const OutOfMemory&) {
    refuse_entries(context, static_cast<double>(layout.entries));
  }
}

void count_within_memory(Context& context, Index* lengths, Offset most_entries, Offset reusable,
                         const std::function<void(const CountSink&)>& count) {
  Offset limit = std::max(reusable, room_for_entries(context, false));
  if (most_entries <= limit) {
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

bool is_worth_sampling(Context& context, Index rows, Index longest_row) {
  constexpr Index fewest_rows = 256 * rows_in_a_sample;
  return rows >= fewest_rows && Offset{rows} * longest_row > room_for_entries(context, false);
}

/// At most 1/f of all rows are f times as long as the mean (Markov), so the chance that r of n
/// drawn rows are is at most (n choose r) / f^r. Each r thus gives a lower bound on the mean.
void check_room_for_sample(Context& context, RowSample lengths, Index rows) {
  constexpr double odds = 1e12 * rows_in_a_sample;
  std::ranges::sort(lengths, std::greater{});
  double least_mean = 0;
  double ways = 1;
  for (Index r = 1; r <= rows_in_a_sample; ++r) {
    ways = ways * (rows_in_a_sample - r + 1) / r;
    least_mean = std::max(least_mean, lengths[r - 1] / std::pow(ways * odds, 1.0 / r));
  }
  check_room_for_entries(context, least_mean * rows);
}

void check_sortable(Offset entries) {
  if (constexpr Index most = std::numeric_limits<Index>::max(); entries > most)
    throw std::invalid_argument(describe("kith: the rows to sort have ", entries,
                                         " entries, and at most ", most,
                                         " can be sorted; search for some of the rows at a time"));
}

}  // namespace kith::detail
