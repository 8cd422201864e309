// The tree's search kernel for lists: hands the leaves round each batch of homes to `pairs`.
#pragma once

#include "kith/pairs/detail/home_batch.hpp"
#include "kith/pairs/detail/tuning.hpp"
#include "kith/radixtree/detail/tuning.hpp"
#include "kith/radixtree/points/coarse_nodes.hpp"
#include "kith/radixtree/points/gaps.hpp"
#include "kith/radixtree/points/point_data.hpp"

namespace kith::detail {

/// Leaves come in the order of their slots, whichever home wants them, and a home finds nothing in
/// those that it does not want. So a row's order does not depend on who shares the walk.
template <Precision R, SearchMode search_mode>
struct TreeWalk {
  using Real = R;
  static constexpr SearchMode mode = search_mode;
  /// Radii can make a few rows far longer than the rest.
  static constexpr bool has_long_rows = mode == SearchMode::general;

  static constexpr bool loads_are_scattered = !has_long_rows;

  PairTest<Real> test;
  FittedNodes<Real> nodes;
  // The rest is for the general mode.
  Real largest_type_cutoff;
  const Real* largest_radius;  // by node, if the candidates have radii
  const IdSpan* ids;           // by node, if there are systems

  template <LanesType Lanes, Index batch, Sink S>
  KITH_INLINE void visit(BatchSlots slots, const S& sink) const {
    if (Lanes::is_simd && slots.rows == 0) return;
    HomeBatch<Lanes, batch, mode, S> homes(test, sink, slots);
    const Reaches<batch> reaches = reaches_of<Lanes, batch>(slots);
    if constexpr (Lanes::is_simd || Lanes::size >= few_homes_shape.width)
      walk_widely<Lanes>(homes, reaches, sink, {0, slots.searching != 0 ? nodes.leaves : 0});
    else
      walk_narrowly<Lanes>(homes, reaches, sink, slots.searching != 0);
    homes.close();
  }

  /// The same for one home, among the candidates of one of `pieces` equal shares of the leaves.
  template <LanesType Lanes, Sink S>
  KITH_INLINE void visit_piece(BatchSlots slots, const S& sink, Index piece, Index pieces) const {
    const auto start = [&](Offset number) {
      return static_cast<Index>(number * nodes.leaves / pieces);
    };
    HomeBatch<Lanes, 1, mode, S> homes(test, sink, slots);
    walk_widely<Lanes>(homes, reaches_of<Lanes, 1>(slots), sink, {start(piece), start(piece + 1)});
    homes.close();
  }

 private:
  static constexpr bool general = mode == SearchMode::general;

  static constexpr Index no_slot = ~Index{0};

  struct alignas(8) GatheredRun {
    Index first, last;
  };

  /// An array for each field, so that a CPU tests a box against all the homes at once.
  template <Index batch>
  struct Reaches {
    std::array<Real, batch> x, y, z;
    std::array<Real, batch> radius;
    IdSpan systems;  // the ids of all the homes' systems lie from `lowest` to below `highest`
  };

  /// For wide groups, which sweep long runs faster than they walk.
  template <LanesType Lanes, class Homes, Index batch, Sink S>
  KITH_INLINE void walk_widely(Homes& homes, const Reaches<batch>& reaches, const S& sink,
                               IndexRange leaves) const {
    const bool has_systems = general && ids != nullptr;  // which may all lie in one small box
    const CoarseNodes<Real> coarse{nodes,
                                   has_systems ? -1 : reaches.radius[0] / finest_nodes_per_radius};
    const auto accepts = [&](const CoarseNode<Real>& node) KITH_INLINE_LAMBDA {
      return (Lanes::is_simd || node.after() / 2 > leaves.first) && is_wanted(reaches, node);
    };
    Traversal walk(coarse);
    if (leaves.first == leaves.last) walk.stop();
    IndexRange run{0, 0};
    for (bool goes_on = true; S::lockstep ? Lanes::any_group(goes_on) : goes_on;) {
      // Leaves that follow one another join up.
      IndexRange next{0, 0};
      CoarseNode<Real> node;
      while ((goes_on = walk.next(accepts, node))) {
        next = coarse.slots_of(node, leaves);
        if (node.after() / 2 >= leaves.last) walk.stop();
        if (next.first != run.last || run.last - run.first >= CountSink::long_row) break;
        run.last = next.last;
        next = {0, 0};
      }
      homes.offer_long(run.first, run.last);
      if (sink.skips(run.last - run.first)) walk.stop();
      run = next;
    }
  }

  /// For groups that share a warp. They all gather runs and then all sweep them, each in one flat
  /// loop, since taking turns at the two would leave most lanes idle.
  template <LanesType Lanes, class Homes, Index batch, Sink S>
  KITH_INLINE void walk_narrowly(Homes& homes, const Reaches<batch>& reaches, const S& sink,
                                 bool goes_on) const {
    const auto in_any = [](bool vote) KITH_INLINE_LAMBDA {
      return S::lockstep ? Lanes::any_group(vote) : vote;
    };
    Traversal walk(nodes);
    while (in_any(goes_on)) {
      // Each run is stored when the next begins, so the first place gets none.
      std::array<GatheredRun, gathered_leaves + 1> runs;
      Index count = 0;
      Index leaves = 0;
      GatheredRun run{0, no_slot};
      const auto gathers = [&](const FittedNode<Real>& node) KITH_INLINE_LAMBDA {
        const bool wanted = is_wanted(reaches, node);
        const bool takes = wanted && node.is_leaf();
        const bool begins = takes && node.first_slot() != run.last;
        if (begins) runs[count] = run;
        count += begins ? 1 : 0;
        run = {begins ? node.first_slot() : run.first, takes ? node.last_slot() : run.last};
        leaves += takes ? 1 : 0;
        return node.is_leaf() ? leaves == gathered_leaves : wanted;
      };
      FittedNode<Real> last_leaf;
      goes_on = goes_on && walk.next(gathers, last_leaf);
      runs[count] = run;

      run = {0, 0};
      KITH_NO_UNROLL
      for (Index taken = 0;; run.first = std::min(run.first + Homes::slots_per_step, run.last)) {
        if (run.first == run.last && taken < count) run = runs[++taken];
        if (!in_any(run.first != run.last)) break;
        homes.offer_step(run.first, run.last);
      }
      goes_on =
          goes_on && !sink.skips(CountSink::long_row) && !(has_long_rows && homes.have_given_up());
    }
  }

  /// A home that searches for nothing stands in the place of one that does.
  template <LanesType Lanes, Index batch>
  KITH_INLINE Reaches<batch> reaches_of(BatchSlots slots) const {
    Reaches<batch> reaches;
    reaches.systems = {most_points, 0};
    const Index stand_in = batch == 1 || slots.searching == 0 ? 0 : __builtin_ctz(slots.searching);
    KITH_UNROLL
    for (Index i = 0; i < batch; ++i) {
      const Index slot = slots.first + ((slots.searching >> i) % 2 != 0 ? i : stand_in);
      const SlotPoint<Real> home = test.homes.points.template at<Lanes>(slot);
      reaches.x[i] = home.position[0];
      reaches.y[i] = home.position[1];
      reaches.z[i] = home.position[2];
      reaches.radius[i] = test.rules.cutoff;
      if constexpr (general) {
        reaches.radius[i] =
            test.homes.types != nullptr ? largest_type_cutoff : test.range_of(slot).radius;
        if (ids == nullptr) continue;
        const Index* const system = test.rules.system_starts + test.rules.system_of_home[home.id];
        reaches.systems = {std::min(reaches.systems.lowest, system[0]),
                           std::max(reaches.systems.highest, system[1])};
      }
    }
    return reaches;
  }

  template <Index batch>
  KITH_INLINE bool is_wanted(const Reaches<batch>& reaches, const FittedNode<Real>& node) const {
    const PairRules<Real>& rules = test.rules;
    // NOLINTBEGIN(misc-const-correctness): the general mode changes them
    Real largest = 0;
    bool in_system = true;
    if constexpr (general) {
      if (largest_radius != nullptr) largest = largest_radius[node.id];
      in_system = ids == nullptr || (ids[node.id].highest >= reaches.systems.lowest &&
                                     ids[node.id].lowest < reaches.systems.highest);
    }
    Index wanted = 0;
    KITH_UNROLL

    for (Index i = 0; i < batch; ++i) {
      const Real gap =
          squared_gap(node.box(), Vec3<Real>{reaches.x[i], reaches.y[i], reaches.z[i]});
      Real limit = rules.squared_cutoff;
      if constexpr (general) {
        const Real cutoff = rules.radii.cutoff(reaches.radius[i], largest);
        limit = cutoff * cutoff;
      }
      wanted |= Index{mode == SearchMode::open ? gap <= limit : gap - limit <= rules.doubt};
    }
    // NOLINTEND(misc-const-correctness)
    return wanted != 0 && in_system;
  }
};

}  // namespace kith::detail
