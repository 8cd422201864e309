// Single queries of a tree over points, for a caller's own kernel.
#pragma once

#include "kith/buffer/execution/host_fma.hpp"
#include "kith/pairs/detail/pair_rules.hpp"
#include "kith/radixtree/points/nearest_heap.hpp"

namespace kith {

/// A ball round a position.
template <Precision Real>
struct RadiusQuery {
  Vec3<Real> centre;
  Real radius;
  /// `max` and `sum` use the tree's radii, or 0 if it has none.
  RadiusRule rule = RadiusRule::gather;
  /// This point is passed over, though its images are not. It is `i` in each Pair.
  Index except = no_point;
};

template <Precision Real>
struct NearestQuery {
  Vec3<Real> centre;
  Real within = std::numeric_limits<Real>::infinity();
  /// This point is passed over, though its images are not.
  Index except = no_point;
};

namespace detail {

template <Precision Real, PairFunction<Real> Function>
struct WithinRadius {
  const PointTreeData<Real>& tree;
  const RadiusQuery<Real>& query;
  const Function& function;

  KITH_INLINE Real squared_cutoff(const Real* radii, Index at) const {
    const Real cutoff = query.rule == RadiusRule::gather || radii == nullptr
                            ? query.radius
                            : RadiusWeights<Real>::of(query.rule).cutoff(query.radius, radii[at]);
    return cutoff * cutoff;
  }

  KITH_INLINE Real bound() const { return squared_cutoff(tree.largest_radius, tree.nodes.root()); }

  KITH_INLINE bool wants(Real squared_gap, const FittedNode<Real>& node) const {
    return squared_gap <= squared_cutoff(tree.largest_radius, node.id);
  }

  KITH_INLINE void offer(Index slot, Index id, const Sighting<OneLane<Real>>& seen, bool) const {
    if (!(seen.squared_distance <= squared_cutoff(tree.radii, slot))) return;
    const Shift shift = shift_in(seen);
    if (id == query.except && is_zero(shift)) return;
    call_with(function, Pair<Real>{query.except,
                                   id,
                                   shift,
                                   {seen.separation.x, seen.separation.y, seen.separation.z},
                                   seen.squared_distance});
  }
};

/// Searches round one position. Returns false if it is not finite, or as `Packet::search` does.
template <Visiting visiting, Precision Real, Collector<OneLane<Real>> C>
KITH_INLINE bool search_round(const PointTreeData<Real>& tree, const Vec3<Real>& centre,
                              C& collector, Offset most_steps) {
  if (!is_finite(centre)) return false;
  if (tree.points.size() == 0) return true;
  const std::array queries{query_at(tree.images, centre)};
  if (tree.images.lattice == nullptr)
    return Packet<OneLane<Real>, false>(tree, queries)
        .template search<visiting>(collector, most_steps);
  return Packet<OneLane<Real>, true>(tree, queries)
      .template search<visiting>(collector, most_steps);
}

}  // namespace detail

/// Kernels capture it by value. It is valid until its tree is refitted or destroyed. Queries
/// allocate nothing, and find the same pairs as the batched searches.
template <Precision Real>
class PointTreeView {
 public:
  PointTreeView(const detail::PointTreeData<Real>& data, Simd host_level)
      : data_(data), host_level_(host_level) {}

  KITH_INLINE Index size() const { return data_.points.size(); }

  /// The position, as given, of the point in a slot.
  KITH_INLINE Vec3<Real> position(Index slot) const { return data_.points[slot].position; }
  /// The point in a slot. Queries run fastest when neighbouring threads take neighbouring slots.
  KITH_INLINE Index index(Index slot) const { return static_cast<Index>(data_.points[slot].id); }

  /// Calls `function` with the Pair for each point or image in range. Returns false for a bad
  /// query: a negative radius, one whose square overflows, or a centre that is not finite or is too
  /// many cells away.
  template <PairFunction<Real> Function>
  KITH_INLINE bool for_each_within(const RadiusQuery<Real>& query, const Function& function) const {
    constexpr Offset most_steps = Offset{1} << 31;
    if (!(query.radius >= 0 && query.radius * query.radius <= std::numeric_limits<Real>::max()))
      return false;
    detail::WithinRadius<Real, Function> collector{data_, query, function};
    return search<detail::Visiting::left_first>(query.centre, collector, most_steps);
  }

  /// Fills the start of `room` with the nearest points, in order, and returns that part. Returns
  /// nothing for a bad query, as above. Points whose squared distance overflows are not found.
  KITH_INLINE std::optional<std::span<Neighbour<Real>>> nearest(
      const NearestQuery<Real>& query, std::span<Neighbour<Real>> room) const {
    if (!(query.within >= 0)) return {};
    if (room.empty()) return room;
    detail::NearestHeap<Real> heap(
        data_.ids, room, std::min(query.within * query.within, std::numeric_limits<Real>::max()),
        query.except);
    if (!search<detail::Visiting::near_first>(query.centre, heap,
                                              detail::most_steps_for(room.size())))
      return {};
    return heap.sorted();
  }

 private:
  template <detail::Visiting visiting, detail::Collector<OneLane<Real>> C>
  KITH_INLINE bool search(const Vec3<Real>& centre, C& collector, Offset most_steps) const {
    bool finished = false;
    detail::with_fused_multiply_add(host_level_, [&]() KITH_INLINE_LAMBDA {
      finished = detail::search_round<visiting>(data_, centre, collector, most_steps);
    });
    return finished;
  }

  detail::PointTreeData<Real> data_;
  Simd host_level_;  // lets a file that was compiled for any CPU use this one's fused multiply-add
};

}  // namespace kith
