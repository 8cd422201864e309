// Turns passes of a search into results. Every way of building a list gives the same bytes, so the
// choice among them is free to follow the target and the size of the job.
#pragma once

#include <optional>

#include "kith/pairs/detail/staged_rows.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith::detail {

/// A search that is ready to run. Each pass finds the same pairs in the same order.
class KITH_API RowSearch {
 public:
  RowSearch(ListKind kind, Index rows, Index candidates)
      : kind_(kind), rows_(rows), candidates_(candidates) {}
  RowSearch(const RowSearch&) = delete;
  RowSearch& operator=(const RowSearch&) = delete;
  virtual ~RowSearch() = default;

  NeighbourCounts count(Context& context) const;
  /// Throws OutOfMemory as soon as the rows counted so far cannot fit.
  NeighbourList list(Context& context) const;

 private:
  // Passes over all homes.
  virtual void count_all(Context& context, const CountSink& sink) const = 0;
  virtual void fill_all(Context& context, const ListSink& sink) const = 0;
  // Passes for devices alone. `stage_all` runs `stage_shapes[shape]`.
  virtual void count_some(Context& context, const CountSink& sink, HomeChoice homes) const = 0;
  virtual void fill_some(Context& context, const ListSink& sink, HomeChoice homes) const = 0;
  virtual void stage_all(Context& context, const Stage& stage, std::size_t shape) const = 0;

  struct StagePlan {
    std::size_t shape;
    Index capacity;
  };

  std::optional<StagePlan> plan_stage(Context& context) const;
  Rows<Index> stage_and_pack(Context& context, StagePlan plan) const;
  Rows<Index> count_and_fill(Context& context) const;
  void count_within_memory(Context& context, Index* lengths) const;

  ListKind kind_;
  Index rows_;
  Index candidates_;
};

}  // namespace kith::detail
