// Turns passes of a search into rows. Every way of building them gives the same bytes, so the
// choice among them is free to follow the target and the size of the job.
#pragma once

#include <optional>

#include "kith/pairs/detail/list_room.hpp"
#include "kith/pairs/detail/long_rows.hpp"
#include "kith/pairs/detail/staged_rows.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith::detail {

/// A search that can count its rows and then fill them. Both passes find the same pairs.
class KITH_API TwoPassSearch {
 public:
  TwoPassSearch(Index rows, Index candidates) : rows_(rows), candidates_(candidates) {}
  TwoPassSearch(const TwoPassSearch&) = delete;
  TwoPassSearch& operator=(const TwoPassSearch&) = delete;
  virtual ~TwoPassSearch() = default;

  NeighbourCounts count(Context& context, ListKind kind) const;
  /// Replaces `rows`, in their own memory if it is large enough. Throws OutOfMemory, and leaves
  /// them as they were, as soon as the entries counted so far cannot fit.
  virtual void build(Context& context, EntryKind kind, Rows<Index>& rows) const;

 protected:
  Index row_count() const { return rows_; }
  Index candidates() const { return candidates_; }
  Offset most_entries() const { return Offset{rows_} * candidates_; }

  virtual void count_rows(Context& context, Index* lengths) const {
    count_all(context, {.lengths = lengths});
  }

 private:
  virtual void count_all(Context& context, const CountSink& sink) const = 0;
  virtual void fill_all(Context& context, const ListSink& sink) const = 0;

  Index rows_;
  Index candidates_;
};

/// A search that runs on lanes. On a device it builds short rows in a single pass.
class KITH_API RowSearch : public TwoPassSearch {
 public:
  /// `homes` counts the slots that have no row too.
  RowSearch(Index rows, Index homes, const std::uint8_t* home_flags, Index candidates,
            bool has_long_rows)
      : TwoPassSearch(rows, candidates),
        homes_(homes),
        home_flags_(home_flags),
        has_long_rows_(has_long_rows) {}

  void build(Context& context, EntryKind kind, Rows<Index>& rows) const override;

  /// Searches on this host thread for `homes` homes from the sink's first, a multiple of the batch.
  virtual void gather(Simd level, const GatherSink& sink, Index homes) const = 0;

 private:
  // Passes for devices alone. `stage_all` runs `stage_shapes[shape]`.
  virtual void count_some(Context& context, const CountSink& sink, HomeChoice homes) const = 0;
  virtual void fill_some(Context& context, const ListSink& sink, HomeChoice homes) const = 0;
  virtual void stage_all(Context& context, const Stage& stage, std::size_t shape) const = 0;

  virtual void count_pieces(Context& context, const CountSink& sink, RowPieces pieces) const = 0;
  virtual void fill_pieces(Context& context, const PieceSink& sink, RowPieces pieces) const = 0;

  struct StagedSearch;
  struct StagePlan {
    HomeChoice homes;
    std::size_t shape;
    Index capacity;
  };

  /// A stage without room, which leaves out every row.
  StagePlan plan_to_count() const { return {{homes_, 1}, 1, 0}; }
  Buffer<Index> slots_with_rows(Context& context) const;
  std::optional<StagePlan> plan_stage(Context& context, HomeChoice homes) const;
  void count_rows(Context& context, Index* lengths) const override;
  /// Leaves the length of every row. With `reusable`, as `count_within_memory`.
  StagedSearch run_stage(Context& context, StagePlan plan, EntryKind kind,
                         std::optional<Offset> reusable) const;
  void count_long_rows(Context& context, StagedSearch& staged,
                       std::optional<Offset> reusable) const;
  void fill_long_rows(Context& context, const StagedSearch& staged, Buffer<Offset>& starts,
                      const ListSink& sink) const;
  void stage_and_pack(Context& context, StagePlan plan, EntryKind kind, Rows<Index>& rows) const;

  Index homes_;
  const std::uint8_t* home_flags_;
  bool has_long_rows_;  // see LongRowWalk
};

}  // namespace kith::detail
