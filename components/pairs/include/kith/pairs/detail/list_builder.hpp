// Turns passes of a search into results. A list takes two: one counts its rows and one fills them,
// so it is packed and exact, and needs no scratch memory of its size.
#pragma once

#include "kith/pairs/detail/sinks.hpp"
#include "kith/pairs/neighbour_list.hpp"

namespace kith::detail {

/// A search that is ready to run, into either sink. Both runs find the same pairs.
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

 protected:
  ListKind kind() const { return kind_; }

 private:
  virtual void run(Context& context, const CountSink& sink) const = 0;
  virtual void run(Context& context, const ListSink& sink) const = 0;

  void count_within_memory(Context& context, Buffer<Index>& lengths) const;

  ListKind kind_;
  Index rows_;
  Index candidates_;
};

}  // namespace kith::detail
