// Sinks receive the pairs that a search accepts. For each home point, a search opens a row, hands
// it the hits of every run of candidates, and closes it.
#pragma once

#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/warp_lanes.hpp"

namespace kith::detail {

/// A home point's place in search order and the caller's number for it.
struct HomeName {
  Index slot;
  Index id;
};

template <class S>
concept Sink = Portable<S> && requires(const S& sink, Index id) {
  { sink.open(id) } -> std::same_as<typename S::Row>;
  { sink.skips(id) } -> std::same_as<bool>;
};

/// What a sink does unless it says otherwise.
struct SinkDefaults {
  /// Whether `take` is collective, so that the groups of a warp must sweep in lockstep.
  static constexpr bool lockstep = false;

  /// Whether to pass over a run of this many candidates.
  KITH_INLINE bool skips(Index) const { return false; }

  /// Prefetches for the ids of homes that will be opened soon, and later.
  template <LanesType Lanes>
  KITH_INLINE void expect(Index, Index) const {}
};

/// Stores the length of each row.
struct CountSink : SinkDefaults {
  /// Shorter rows and runs cannot take long to count, so they do without the atomics.
  static constexpr Index long_row = 512;
  using Row = Index;

  Index* lengths;
  /// If not 0, only every so many slots are searched, and lengths go by sample instead of by id.
  Index sample_step = 0;
  /// If not null, sums the long rows, and the search gives up once that passes `limit`.
  Offset* long_rows_total = nullptr;
  Offset limit = 0;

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
  KITH_INLINE void close(Row row, HomeName home, bool real) const {
    const Index length = Lanes::total(row);
    if (!real || !Lanes::is_leader()) return;
    lengths[sample_step == 0 ? home.id : home.slot / sample_step] = length;
    if (length >= long_row && long_rows_total != nullptr) atomic_add(long_rows_total, length);
  }

  template <LanesType Lanes>
  KITH_INLINE void expect(Index, Index later) const {
    Lanes::prefetch(lengths + later);
  }
};

/// Stores the neighbours of each row, at offsets that come from a count.
struct ListSink : SinkDefaults {
  static constexpr bool lockstep = true;
  struct Row {
    Index* entries;
    Index length;
  };

  const Offset* offsets;
  Index* entries;

  KITH_INLINE Row open(Index id) const { return {entries + offsets[id], 0}; }

  template <LanesType Lanes>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, typename Lanes::Indices ids) const {
    Lanes::append(row.entries, row.length, hits, ids);
  }

  template <LanesType Lanes>
  KITH_INLINE void close(const Row&, HomeName, bool) const {}

  template <LanesType Lanes>
  KITH_INLINE void expect(Index soon, Index later) const {
    constexpr Offset line = 16;
    constexpr Offset most = 8 * line;  // the hardware's prefetcher follows longer rows
    Lanes::prefetch(offsets + later);
    const Offset first = offsets[soon] / line * line;
    const Offset last = offsets[soon + 1] + Lanes::size - 1;  // masked lanes touch their line too
    for (Offset entry = first; entry < last && entry < first + most; entry += line)
      Lanes::prefetch(entries + entry);
  }
};

}  // namespace kith::detail
