// One pass that both counts rows and keeps them, for devices.
//
// Rows belong in the caller's order, and a GPU is slow to store short pieces at scattered places.
// So each row is gathered in shared memory, a warp writes its rows end to end in search order, and
// once the offsets are known a second kernel reads them from there in the caller's order. Rows that
// do not fit are only counted, and are searched for again.
#pragma once

#include "kith/buffer/execution/team.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/pairs/detail/tuning.hpp"
#include "kith/pairs/detail/walk.hpp"

namespace kith::detail {

struct alignas(8) StagedRow {
  static constexpr Index left_out = ~Index{0};
  Index length;
  Index start;  // in the staged entries, or `left_out`
};

struct StageCounters {
  Offset entries = 0;
  Index rows_left_out = 0;
  Index long_rows = 0;
};

/// Where a pass leaves its rows.
struct Stage {
  HomeChoice homes;  // one for each group
  StagedRow* rows;   // by id
  Index* entries;
  Index capacity;
  Index* slots_left_out;
  StageCounters* counters;
  EntryKind kind = EntryKind::ids;
  HomeName* long_rows = nullptr;  // those that a LongRowWalk gives up, instead of leaving them out
};

/// Keeps the start of one row and counts all of it, unless the walk heeds `gives_up`.
template <Index capacity>
struct BoundedRowSink : SinkDefaults {
  static constexpr bool lockstep = true;
  using Row = Index;
  struct Result {
    Index id = 0;
    Index length = 0;
  };

  Index* entries;
  Result* result;
  EntryKind kind;

  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>&, bool) const {
    return 0;
  }

  template <LanesType Lanes, SearchMode mode>
  KITH_INLINE void take(Row& length, bool hit, const Candidates<Lanes>& near) const {
    const Index place = Lanes::claim(length, hit);
    if (hit && place < capacity) entries[place] = entries_for<mode>(kind, near);
  }

  KITH_INLINE bool gives_up(Row length) const { return length > longest_narrow_row; }

  template <LanesType Lanes>
  KITH_INLINE void close(Row length, HomeName home, bool) const {
    *result = {home.id, length};
  }
};

template <Walk W, StageShape shape>
struct StagePass {
  static constexpr Index rows_per_team = shape.threads / shape.width;
  W walk;
  Stage stage;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    constexpr Index width = Team::size == 1 ? 1 : shape.width;
    constexpr Index groups = Team::size / width;
    struct Tile {
      std::array<RowBuffer, groups> rows;
    };
    typename Team::template Shared<Tile> tile;
    const Index group = Team::rank() / width;
    for (Index round = 0; round < rows_per_team / groups; ++round)
      stage_rows<typename Team::Warp, width>(team * rows_per_team + round * groups + group,
                                             tile->rows.data() + group);
  }

 private:
  using RowBuffer = std::array<Index, shape.row_capacity + 1>;  // see StageShape
  using RowSink = BoundedRowSink<shape.row_capacity>;

  /// Each group of the warp searches for its home, if there is one.
  template <WarpType Warp, Index width>
  KITH_INLINE void stage_rows(Index number, RowBuffer* buffer) const {
    using Lanes = WarpLanes<typename W::Real, Warp, width, shape.depth>;
    const bool exists = number < stage.homes.groups;
    const Index slot = exists ? stage.homes.first_slot(number) : 0;
    BatchSlots home = walk.test.template batch_at<1>(slot, exists ? 1 : 0);
    home.exposed = Warp::any(home.exposed);  // or the warp would run both kinds of sweep in turn
    typename RowSink::Result row;
    walk.template visit<Lanes, 1>(home, RowSink{{}, buffer->data(), &row, stage.kind});

    const bool owner = home.rows != 0 && Lanes::is_leader();
    const Index kept = owner && row.length <= shape.row_capacity ? row.length : 0;
    const Index end = warp_inclusive_scan<Warp>(kept, [](Index a, Index b) { return a + b; });
    const Index total = shuffle<Warp>(end, Warp::size - 1);
    const Offset base =
        shuffle<Warp>(Warp::lane() == 0 ? atomic_add(&stage.counters->entries, total) : 0, 0);
    const bool fits = base + total <= stage.capacity;
    if (owner) {
      const bool staged = row.length == 0 || (fits && kept != 0);
      const Index start = fits ? static_cast<Index>(base) + end - kept : 0;
      stage.rows[row.id] = {row.length, staged ? start : StagedRow::left_out};
      if (LongRowWalk<W> && row.length > longest_narrow_row)
        stage.long_rows[atomic_add(&stage.counters->long_rows, 1)] = {slot, row.id};
      else if (!staged)
        stage.slots_left_out[atomic_add(&stage.counters->rows_left_out, 1)] = slot;
    }
    if (fits) write_out<Warp, width>(buffer - Warp::lane() / width, kept, stage.entries + base);
  }

  /// Writes the warp's rows end to end. The leader of each group holds its row's `length`.
  template <WarpType Warp, Index width>
  static KITH_INLINE void write_out(const RowBuffer* rows, Index length, Index* out) {
    Warp::barrier();
    KITH_UNROLL
    for (Index row = 0; row < Warp::size / width; ++row) {
      const Index size = shuffle<Warp>(length, row * width);
      KITH_UNROLL
      for (Index first = 0; first < shape.row_capacity; first += Warp::size)
        if (first + Warp::lane() < size)
          out[first + Warp::lane()] = rows[row][first + Warp::lane()];
      out += size;
    }
  }
};

/// Copies staged rows to their places in the list. A warp takes a row for each lane, and shares out
/// their entries evenly whatever their lengths.
struct PackRows {
  static constexpr Index rows_per_team = 128;
  Index rows;
  const StagedRow* staged_rows;
  const Index* staged_entries;
  const Offset* offsets;
  Index* entries;
  Index first_number;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    for (Index row = Team::rank(); row < rows_per_team; row += Team::size)
      pack<typename Team::Warp>(team * rows_per_team + row);
  }

 private:
  template <WarpType Warp>
  KITH_INLINE void pack(Index row) const {
    constexpr Index depth = 4;  // loads in flight in each lane
    const StagedRow own = row < rows ? staged_rows[row] : StagedRow{0, 0};
    const Index length = own.start == StagedRow::left_out ? 0 : own.length;
    const Index end = warp_inclusive_scan<Warp>(length, [](Index a, Index b) { return a + b; });
    const Index total = shuffle<Warp>(end, Warp::size - 1);
    const Index source_shift = own.start - (end - length);
    const Offset target_shift = (row < rows ? offsets[row] : 0) - (end - length);

    for (Index first = 0; first < total; first += depth * Warp::size) {
      std::array<Index, depth> values;
      std::array<Offset, depth> targets;
      KITH_UNROLL
      for (Index i = 0; i < depth; ++i) {
        const Index entry = first + i * Warp::size + Warp::lane();
        Index owner = 0;
        KITH_UNROLL
        for (Index step = Warp::size / 2; step > 0; step /= 2)
          if (shuffle<Warp>(end, owner + step - 1) <= entry) owner += step;
        const Index source = shuffle<Warp>(source_shift, owner) + entry;
        targets[i] = shuffle<Warp>(target_shift, owner) + entry;
        values[i] = entry < total ? staged_entries[source] : 0;
      }
      KITH_UNROLL
      for (Index i = 0; i < depth; ++i)
        if (first + i * Warp::size + Warp::lane() < total)
          entries[targets[i]] = values[i] + first_number;
    }
  }
};

}  // namespace kith::detail
