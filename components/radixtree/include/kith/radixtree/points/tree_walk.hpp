// The tree's search kernel for lists: hands the leaves round each batch of homes to `pairs`.
#pragma once

#include "kith/pairs/detail/home_batch.hpp"
#include "kith/radixtree/points/gaps.hpp"
#include "kith/radixtree/points/point_data.hpp"

namespace kith::detail {

/// Leaves come in the order of their slots, whichever home wants them, so a row's order does not
/// depend on the batch.
template <Precision R, SearchMode search_mode>
struct TreeWalk {
  using Real = R;
  static constexpr SearchMode mode = search_mode;

  PairTest<Real> test;
  FittedNodes<Real> nodes;
  // The rest is for the general mode.
  const Real* largest_radius;  // by node, if the candidates have radii
  const IdSpan* ids;           // by node, if there are systems
  Real largest_type_cutoff;

  template <LanesType Lanes, Index batch, Sink S>
  KITH_INLINE void visit(BatchSlots slots, const S& sink) const {
    if (Lanes::is_simd && slots.rows == 0) return;
    HomeBatch<Lanes, batch, mode, S> homes(test, sink, slots);
    const Reaches<batch> reaches = reaches_of<Lanes, batch>(slots);
    const auto accepts = [&](const FittedNode<Real>& node)
                             KITH_INLINE_LAMBDA { return is_wanted(reaches, node); };
    Traversal walk(nodes);
    if (slots.searching == 0) walk.stop();
    Index unasked = 0;  // candidates since the sink was asked whether it still wants any
    for (;;) {
      FittedNode<Real> leaf;
      const bool found = walk.next(accepts, leaf);
      if (!(S::lockstep ? Lanes::any_group(found) : found)) break;
      const Index first = found ? leaf.first_slot() : 0;
      const Index last = found ? leaf.last_slot() : 0;
      homes.offer(first, last);
      unasked += last - first;
      if (unasked < CountSink::long_row) continue;
      if (sink.skips(unasked)) walk.stop();
      unasked = 0;
    }
    homes.close();
  }

 private:
  static constexpr bool general = mode == SearchMode::general;

  /// An array for each field, so that a CPU tests a box against all the homes at once.
  template <Index batch>
  struct Reaches {
    std::array<Real, batch> x, y, z;
    std::array<Real, batch> radius;
    IdSpan systems;  // holds the ids of all the homes' systems
  };

  /// A home that searches for nothing stands in the place of one that does.
  template <LanesType Lanes, Index batch>
  KITH_INLINE Reaches<batch> reaches_of(BatchSlots slots) const {
    Reaches<batch> reaches;
    reaches.systems = {most_points, 0};
    const Index stand_in =
        batch == 1 || slots.searching == 0 ? 0 : std::countr_zero(slots.searching);
    KITH_UNROLL
    for (Index i = 0; i < batch; ++i) {
      const Index slot = slots.first + ((slots.searching >> i) % 2 != 0 ? i : stand_in);
      const SlotPoint<Real> home = test.homes.points.template at<Lanes>(slot);
      reaches.x[i] = home.position[0];
      reaches.y[i] = home.position[1];
      reaches.z[i] = home.position[2];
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
    Real largest = 0;
    if constexpr (general) {
      if (ids != nullptr && (ids[node.id].highest < reaches.systems.lowest ||
                             ids[node.id].lowest >= reaches.systems.highest))
        return false;
      if (largest_radius != nullptr) largest = largest_radius[node.id];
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
      wanted |= (mode == SearchMode::open ? gap <= limit : gap - limit <= rules.doubt) ? 1 : 0;
    }
    return wanted != 0;
  }
};

}  // namespace kith::detail
