// Shares out the search for a few long rows among many warps.
#pragma once

#include "kith/pairs/detail/walk.hpp"

namespace kith::detail {

/// Piece p of row r has the number `r * per_row + p`.
struct RowPieces {
  const HomeName* rows;
  Index count;
  Index per_row;

  KITH_INLINE Index size() const { return count * per_row; }
};

/// Stores each piece from its own place in the list's entries.
struct PieceSink : ListSink {
  template <Precision Real>
  KITH_INLINE Row open(const Slotted<Real>&, bool) const {
    return {entries + *offsets, 0};
  }

  KITH_INLINE PieceSink for_group(Index piece) const {
    PieceSink sink = *this;
    sink.offsets += piece;
    return sink;
  }
};

template <LongRowWalk W, Sink S>
struct PiecePass {
  W walk;
  S sink;
  RowPieces pieces;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index piece) const {
    const Index slot = pieces.rows[piece / pieces.per_row].slot;
    walk.template visit_piece<Lanes>(walk.test.template batch_at<1>(slot, 1), sink.for_group(piece),
                                     piece % pieces.per_row, pieces.per_row);
  }
};

}  // namespace kith::detail
