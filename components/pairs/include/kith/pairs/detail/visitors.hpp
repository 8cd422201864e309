// Runs a caller's scalar code on the pairs of a search. On a device each home has a thread, which
// calls it as it finds them. On the host the library's SIMD kernels find a few rows at a time, so
// the search is fast whatever flags the caller's file has.
#pragma once

#include <algorithm>
#include <vector>

#include "kith/buffer/execution/groups.hpp"
#include "kith/buffer/execution/host_fma.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "kith/pairs/detail/tuning.hpp"

namespace kith::detail {

/// For each row one thread calls `begin`, then `visit` for each pair in the row's order, then
/// `end`, all on one state that `state()` made.
template <class V, class Real>
concept RowVisitor = Portable<V> && requires(const V& visitor, Index number, Pair<Real> pair,
                                             decltype(visitor.state()) state) {
  visitor.begin(state, number);
  visitor.visit(state, pair, number);  // with the candidate's slot
  visitor.end(state, number);
};

/// A visitor with a `gives_up()` that holds has no use for the remaining pairs.
template <Portable Visitor>
KITH_INLINE bool has_given_up(const Visitor& visitor) {
  if constexpr (requires { visitor.gives_up(); })
    return visitor.gives_up();
  else
    return false;
}

/// One with a `takes_a_sample()` that holds gets only the slots that `sampled_place` draws.
template <Portable Visitor>
KITH_INLINE bool is_sampling(const Visitor& visitor) {
  if constexpr (requires { visitor.takes_a_sample(); })
    return visitor.takes_a_sample();
  else
    return false;
}

template <Precision Real, RowVisitor<Real> Visitor>
struct VisitorSink : SinkDefaults {
  struct Row {
    Slotted<Real> home;
    decltype(std::declval<Visitor>().state()) state;
  };

  const PairTest<Real>* test;
  const Visitor* visitor;

  KITH_INLINE bool skips(Index run) const {
    return run >= CountSink::long_row && has_given_up(*visitor);
  }

  KITH_INLINE Row open(const Slotted<Real>& home, bool real) const {
    Row row{home, visitor->state()};
    if (real) visitor->begin(row.state, home.id);
    return row;
  }

  template <LanesType Lanes, SearchMode mode>
    requires(Lanes::size == 1)
  KITH_INLINE void take(Row& row, bool hit, const Candidates<Lanes>& near) const {
    if (!hit) return;
    const Slotted<Real> found{Lanes::numbers(near.slots),
                              near.ids,
                              {near.positions.x, near.positions.y, near.positions.z}};
    visitor->visit(row.state, test->template pair<mode>(row.home, found), found.slot);
  }

  template <LanesType Lanes>
  KITH_INLINE void close(Row& row, HomeName home, bool real) const {
    if (real) visitor->end(row.state, home.id);
  }
};

/// Notes the hits of a piece of a run as bits, and then visits them in a loop of their own. Fewer
/// of a warp's threads idle there, and a sum in memory can stay in a register throughout it.
template <Precision Real, RowVisitor<Real> Visitor>
struct DeferringSink : VisitorSink<Real, Visitor> {
  static constexpr Index longest_offer = 32;
  struct Row : VisitorSink<Real, Visitor>::Row {
    Index hits = 0;  // the latest candidate's is the lowest bit
  };

  KITH_INLINE Row open(const Slotted<Real>& home, bool real) const {
    return {VisitorSink<Real, Visitor>::open(home, real)};
  }

  template <LanesType Lanes, SearchMode>
    requires(Lanes::size == 1 && longest_offer % Lanes::depth == 0)
  KITH_INLINE void take(Row& row, bool hit, const Candidates<Lanes>&) const {
    row.hits = 2 * row.hits + opaque(hit ? 1U : 0U);
  }

  template <LanesType Lanes, SearchMode mode>
  KITH_INLINE void flush(Row& row, Index first, Index last) const {
    const Index latest =
        first + (last - first + Lanes::depth - 1) / Lanes::depth * Lanes::depth - 1;
    KITH_NO_UNROLL
    while (row.hits != 0) {
      const Index bit = std::bit_width(row.hits) - 1;
      row.hits ^= 1U << bit;
      const SlotPoint<Real> point = this->test->candidates.points.unchanging(latest - bit);
      const Slotted<Real> found{latest - bit, static_cast<Index>(point.id), point.position};
      this->visitor->visit(row.state, this->test->template pair<mode>(row.home, found), found.slot);
    }
  }
};

template <Walk W, RowVisitor<typename W::Real> Visitor, VisitorShape shape>
struct VisitorPass {
  /// A visitor that only adds to its state costs too little to be worth deferring.
  using OwnSink = std::conditional_t<WholeRunWalk<W>&& requires {
    Visitor::writes_memory;
  }, DeferringSink<typename W::Real, Visitor>, VisitorSink<typename W::Real, Visitor>>;
  static constexpr Index homes_per_team = visitor_threads * shape.batch;

  W walk;
  Visitor visitor;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    using Real = typename W::Real;
    using Lanes = WarpLanes<Real, SoloWarp, 1, shape.depth>;
    const Index homes = walk.test.homes.points.size();
    for (Index own = Team::rank(); own < visitor_threads; own += Team::size) {
      const bool samples = shape.batch == 1 && is_sampling(visitor);
      const Index slot =
          samples ? sampled_place(own, homes) : team * homes_per_team + own * shape.batch;
      if (samples ? own >= rows_in_a_sample : slot >= homes) return;
      walk.template visit<Lanes, shape.batch>(
          walk.test.template batch_at<shape.batch>(
              slot, shape.batch == 1 ? 1 : std::min(homes - slot, shape.batch)),
          OwnSink{VisitorSink<Real, Visitor>{{}, &walk.test, &visitor}});
    }
  }
};

/// The slots of the neighbours of a few consecutive homes, on one host thread.
class KITH_API GatheredRows {
 public:
  static constexpr Index no_row = ~Index{0};

  /// Replaces the rows with those of up to `most` homes from `first` on, and returns how many.
  /// `first` is a multiple of the host's batch, as is the result unless it is `most`.
  /// Throws OutOfMemory.
  Index gather(const Context& context, const RowSearch& search, Index first, Index most);

  Index length(Index row) const { return lengths_[row]; }
  const Index* slots(Index row) const { return slots_ + row * pitch_; }

 private:
  std::array<Index, gathered_homes> lengths_{};
  std::vector<Index> for_short_rows_;
  Buffer<Index> for_long_rows_;
  Index* slots_ = nullptr;
  Index capacity_ = 0;
  std::size_t pitch_ = 0;
};

template <SearchMode mode, Precision Real, RowVisitor<Real> Visitor>
KITH_INLINE void visit_gathered(const PairTest<Real> test, const Visitor visitor,
                                const GatheredRows& rows, Index first, IndexRange chosen) {
  for (Index row = chosen.first; row < chosen.last; ++row) {
    const Index length = rows.length(row);
    if (length == GatheredRows::no_row) continue;
    const Index* const slots = rows.slots(row);
    const Slotted<Real> home = test.slotted(test.homes, first + row);
    auto state = visitor.state();
    visitor.begin(state, home.id);
    const auto visit_all = [&]<SearchMode needed>() KITH_INLINE_LAMBDA {
      for (Index i = 0; i < length; ++i)
        visitor.visit(state,
                      test.template pair<needed>(home, test.slotted(test.candidates, slots[i])),
                      slots[i]);
    };
    if (mode != SearchMode::open && test.homes.has(home.slot, SlotFlags::exposed))
      visit_all.template operator()<mode>();
    else
      visit_all.template operator()<SearchMode::open>();
    visitor.end(state, home.id);
  }
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// `search` runs the same walk.
template <Walk W, RowVisitor<typename W::Real> Visitor>
void visit_rows(Context& context, const W& walk, const RowSearch& search, const Visitor& visitor) {
  const Index homes = walk.test.homes.points.size();
  if (!context.is_host()) {
    const auto launch = [&]<VisitorShape shape>() {
      using Pass = VisitorPass<W, Visitor, shape>;
      const std::size_t teams =
          is_sampling(visitor) ? 1 : divide_rounding_up(homes, Pass::homes_per_team);
      launch_teams<TeamShape{visitor_threads}>(context.device(), teams, Pass{walk, visitor});
    };
    if constexpr (ScatteredWalk<W>)
      if (homes >= fewest_paired_visitors && !is_sampling(visitor))
        return launch.template operator()<paired_visitor_shape>();
    return launch.template operator()<lone_visitor_shape>();
  }
  const std::size_t tasks =
      is_sampling(visitor) ? rows_in_a_sample : divide_rounding_up(homes, homes_per_host_task);
  for_each_on_host(context, tasks, 1, [&](std::size_t number) {
    const auto task = static_cast<Index>(number);
    const Index start =
        is_sampling(visitor) ? sampled_place(task, homes) : task * homes_per_host_task;
    const Index end = std::min(homes, start + (is_sampling(visitor) ? 1 : homes_per_host_task));
    const Index last =
        std::min(homes, static_cast<Index>(divide_rounding_up(end, host_batch)) * host_batch);
    GatheredRows rows;
    for (Index first = start - start % host_batch; first < last && !has_given_up(visitor);) {
      const Index count = rows.gather(context, search, first, last - first);
      const IndexRange chosen{std::max(first, start) - first, std::min(count, end - first)};
      with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
        visit_gathered<W::mode>(walk.test, visitor, rows, first, chosen);
      });
      first += count;
    }
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
