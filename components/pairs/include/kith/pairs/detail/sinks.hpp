// Sinks receive the pairs that a search accepts. For each home point, a search opens a row, hands
// it the hits of every run of candidates, and closes it.
#pragma once

#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/warp_lanes.hpp"

namespace kith::detail {

/// `lockstep` says whether `take` is collective. `Row` is the state of one home's row.
template <class S>
concept Sink = Portable<S> && requires(const S& sink, Index home) {
  { S::lockstep } -> std::convertible_to<bool>;
  { sink.open(home) } -> std::same_as<typename S::Row>;
  { sink.skips(home) } -> std::same_as<bool>;
};

/// Stores the length of each row.
struct CountSink {
  static constexpr bool lockstep = false;
  /// Shorter rows and runs cannot take long to count, so they do without the atomics.
  static constexpr Index long_row = 512;
  using Row = Index;

  Index* lengths;
  /// If not null, sums the long rows, and the search stops once that passes `limit`.
  Offset* long_rows_total = nullptr;
  Offset limit = 0;

  /// Whether to pass over a run of this many candidates.
  KITH_INLINE bool skips(Index run) const {
    return run >= long_row && long_rows_total != nullptr && atomic_load(long_rows_total) > limit;
  }
  KITH_INLINE Row open(Index) const { return 0; }

  template <LanesType Lanes>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, typename Lanes::Indices) const {
    Lanes::tally(row, hits);
  }

  /// The whole warp calls this; `real` is false for a row that only fills up a batch.
  template <LanesType Lanes>
  KITH_INLINE void close(Row row, Index home, bool real) const {
    const Index length = Lanes::total(row);
    if (!real || !Lanes::is_leader()) return;
    lengths[home] = length;
    if (length >= long_row && long_rows_total != nullptr) atomic_add(long_rows_total, length);
  }

  /// Prefetches for homes that are `soon` and `later` to be opened.
  template <LanesType Lanes>
  KITH_INLINE void expect(Index, Index later) const {
    Lanes::prefetch(lengths + later);
  }
};

/// Stores the neighbours of each row, at offsets that come from a count.
struct ListSink {
  static constexpr bool lockstep = true;
  struct Row {
    Index* entries;
    Index length;
  };

  const Offset* offsets;
  Index* entries;

  KITH_INLINE bool skips(Index) const { return false; }
  KITH_INLINE Row open(Index home) const { return {entries + offsets[home], 0}; }

  template <LanesType Lanes>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, typename Lanes::Indices ids) const {
    Lanes::append(row.entries, row.length, hits, ids);
  }

  template <LanesType Lanes>
  KITH_INLINE void close(const Row&, Index, bool) const {}

  template <LanesType Lanes>
  KITH_INLINE void expect(Index soon, Index later) const {
    constexpr Offset line = 16;
    constexpr Offset most = 8 * line;  // the hardware's prefetcher follows longer rows
    Lanes::prefetch(offsets + later);
    const Offset first = offsets[soon] / line * line;
    const Offset last = offsets[soon + 1];
    for (Offset entry = first; entry < last && entry < first + most; entry += line)
      Lanes::prefetch(entries + entry);
  }
};

}  // namespace kith::detail
