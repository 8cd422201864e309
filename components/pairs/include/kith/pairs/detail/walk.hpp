// A walk is the part of a search that a grid or a tree provides: it finds the runs of candidates
// for some homes and hands them to a HomeBatch.
#pragma once

#include <algorithm>

#include "kith/pairs/detail/home_batch.hpp"

namespace kith::detail {

/// `walk.visit<Lanes, batch>(slots, sink)` searches for up to `batch` homes. The order within a row
/// depends on neither `Lanes` nor `batch`.
template <class W>
concept Walk = Portable<W> && std::same_as<decltype(W::test), PairTest<typename W::Real>> &&
               std::same_as<decltype(W::mode), const SearchMode>;

/// A walk with a few rows far longer than the rest. On a device, narrow groups give those up, and
/// `walk.visit_piece<Lanes>(slots, sink, piece, pieces)` then searches for them in consecutive
/// pieces.
template <class W>
concept LongRowWalk = Walk<W> && W::has_long_rows;

/// A walk whose threads seldom load from one cache line, so that it pays to use each load twice.
template <class W>
concept ScatteredWalk = Walk<W> && W::loads_are_scattered;

/// A walk that hands over nothing but whole runs, with `HomeBatch::offer`.
template <class W>
concept WholeRunWalk = Walk<W> && W::offers_whole_runs;

/// Which homes a pass searches for.
struct HomeChoice {
  Index groups;
  /// Group g starts at slot `g * step`, or at `slots[g * step]` if that is not null.
  Index step;
  const Index* slots = nullptr;
  /// The slots that a group covers on the host, in batches that pass over ghosts. 0: one batch.
  Index span = 0;

  KITH_INLINE Index first_slot(Index group) const {
    return slots != nullptr ? slots[group * step] : group * step;
  }
};

/// The body that runs one pass of a walk on groups of lanes.
template <Walk W, Index batch, Sink S>
struct WalkPass {
  using Real = typename W::Real;

  W walk;
  S sink;
  HomeChoice choice;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index group) const {
    Index first = choice.first_slot(group);
    const Index span = !in_gpu_pass && choice.span != 0 ? choice.span : batch;
    const Index last = std::min(walk.test.homes.points.size(), first + span);
    S own_sink = sink;
    if constexpr (requires { sink.for_group(group); }) own_sink = sink.for_group(group);
    do {
      if constexpr (!in_gpu_pass)
        while (span > batch && first + 1 < last && walk.test.homes.has(first, SlotFlags::ghost))
          ++first;
      walk.template visit<Lanes, batch>(
          walk.test.template batch_at<batch>(first, std::min(last - first, batch)), own_sink);
      first += batch;
    } while (!in_gpu_pass && first < last);
  }
};

}  // namespace kith::detail
