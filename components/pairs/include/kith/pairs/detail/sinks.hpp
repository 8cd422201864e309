// Sinks receive the pairs that a search accepts. For each home point, a search opens a row, hands
// it the hits of every run of candidates, and closes it.
#pragma once

#include "kith/buffer/execution/atomics.hpp"
#include "kith/pairs/detail/slot_points.hpp"
#include "kith/pairs/detail/tuning.hpp"

namespace kith::detail {

/// Asks a CPU for the start of `values[first, last)`; its own prefetcher follows a longer row.
template <Portable T>
KITH_INLINE void prefetch_row(const T* values, Offset first, Offset last) {
  constexpr std::uintptr_t line = 64;
  constexpr std::uintptr_t most = 12 * line;
  if (values == nullptr) return;
  const auto start = reinterpret_cast<std::uintptr_t>(values + first);
  const std::uintptr_t bytes = (last - first) * sizeof(T) + start % line;
  for (std::uintptr_t at = 0; at < bytes && at < most; at += line)
    __builtin_prefetch(reinterpret_cast<const char*>(values + first) + at);
}

/// A home point's place in search order and the caller's number for it.
struct HomeName {
  Index slot;
  Index id;
};

template <class S>
concept Sink = Portable<S> && requires(const S& sink, Index id) {
  typename S::Row;
  { sink.skips(id) } -> std::same_as<bool>;
};

/// What a sink does unless it says otherwise.
struct SinkDefaults {
  /// Whether `take` is collective, so that the groups of a warp must sweep in lockstep.
  static constexpr bool lockstep = false;

  /// If not 0, runs come in pieces of at most this many candidates, each followed by
  /// `flush<Lanes, mode>(row, first, last)`.
  static constexpr Index longest_offer = 0;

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
  /// For a sample: each group searches for one home, and lengths go by group instead of by id.
  bool by_group = false;
  /// If not null, sums the long rows, and the search gives up once that passes `limit`.
  Offset* long_rows_total = nullptr;
  Offset limit = 0;

  KITH_INLINE bool skips(Index run) const {
    return run >= long_row && long_rows_total != nullptr && atomic_load(long_rows_total) > limit;
  }
  /// A sample has no use for the length of a long row.
  KITH_INLINE bool gives_up(Row tally) const {
    return by_group && tally > stage_shapes.back().row_capacity;
  }

  KITH_INLINE CountSink for_group(Index group) const {
    CountSink sink = *this;
    if (by_group) sink.lengths += group;
    return sink;
  }

  /// `real` is false for a row that only fills up a batch, and takes no hits.
  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>&, bool /*real*/) const {
    return 0;
  }

  template <LanesType Lanes, SearchMode>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, const Candidates<Lanes>&) const {
    Lanes::tally(row, hits);
  }

  /// The whole warp calls this.
  template <LanesType Lanes>
  KITH_INLINE void close(Row row, HomeName home, bool real) const {
    const Index length = Lanes::total(row);
    if (!Lanes::is_leader()) return;
    if (by_group)
      *lengths = length;
    else if (real)
      lengths[home.id] = length;
    if (length >= long_row && long_rows_total != nullptr) atomic_add(long_rows_total, length);
  }

  template <LanesType Lanes>
  KITH_INLINE void expect(Index, Index later) const {
    Lanes::prefetch(lengths + later);
  }
};

/// What a row holds for each neighbour. A slot also says which image it is.
enum class EntryKind {
  ids,
  ids_from_one,
  slots,  // only in the general mode
};

KITH_INLINE Index first_number(EntryKind kind) { return kind == EntryKind::ids_from_one ? 1 : 0; }

/// Without the `first_number`.
template <SearchMode mode, LanesType Lanes>
KITH_INLINE typename Lanes::Indices entries_for(EntryKind kind, const Candidates<Lanes>& near) {
  return mode >= SearchMode::general && kind == EntryKind::slots ? Lanes::numbers(near.slots)
                                                                 : near.ids;
}

/// Stores the neighbours of each row, at offsets that come from a count.
struct ListSink : SinkDefaults {
  static constexpr bool lockstep = true;
  struct Row {
    Index* entries;
    Index length;
  };

  const Offset* offsets;
  Index* entries;
  EntryKind kind = EntryKind::ids;

  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>& home, bool) const {
    return {entries + offsets[home.id], 0};
  }

  template <LanesType Lanes, SearchMode mode>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, const Candidates<Lanes>& near) const {
    Lanes::append(row.entries, row.length, hits,
                  entries_for<mode>(kind, near) + Lanes::splat_index(first_number(kind)));
  }

  template <LanesType Lanes>
  KITH_INLINE void close(const Row&, HomeName, bool) const {}

  template <LanesType Lanes>
  KITH_INLINE void expect(Index soon, Index later) const {
    Lanes::prefetch(offsets + later);
    Lanes::prefetch(offsets + later + 1);
    prefetch_row(entries, offsets[soon],
                 offsets[soon + 1] + Lanes::size - 1);  // masked lanes touch their line too
  }
};

/// Keeps the slots of a few rows on the host, for scalar code to go through. It counts the whole of
/// a row that is longer than `capacity`.
struct GatherSink : SinkDefaults {
  struct Row {
    Index* slots;
    Index length;
  };

  Index first_home;
  Index capacity;
  Index* slots;    // `pitch()` for each home
  Index* lengths;  // left alone for a home without a row

  KITH_INLINE std::size_t pitch() const { return std::size_t{capacity} + 16; }

  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>& home, bool) const {
    return {slots + (home.slot - first_home) * pitch(), 0};
  }

  template <LanesType Lanes, SearchMode>
  KITH_INLINE void take(Row& row, typename Lanes::Mask hits, const Candidates<Lanes>& near) const {
    Index added = 0;
    Lanes::append(row.slots + (row.length < capacity ? row.length : capacity), added, hits,
                  Lanes::numbers(near.slots));
    row.length += added;
  }

  template <LanesType Lanes>
  KITH_INLINE void close(const Row& row, HomeName home, bool real) const {
    if (real) lengths[home.slot - first_home] = row.length;
  }
};

}  // namespace kith::detail
