// A tree of shapes as a kernel sees it.
#pragma once

#include "kith/buffer/execution/host_fma.hpp"
#include "kith/radixtree/shapes/detail/ray_walk.hpp"

namespace kith {

/// The filter that keeps every hit.
struct EveryHit {
  KITH_INLINE constexpr bool operator()(const auto&...) const { return true; }
};

/// The filter for a ray that starts on an object.
struct AllBut {
  Index object;

  template <Precision Real>
  KITH_INLINE constexpr bool operator()(const Hit<Real>& hit) const {
    return hit.object != object;
  }
};

/// Kernels capture it by value. It is valid until its tree is refitted or destroyed.
/// A query that is not valid finds nothing of use, and a ray that is not valid hits nothing.
/// `keep(hit)` says whether a hit counts; it is called in no set order, and not for every hit.
template <Shape Object>
struct ShapeTreeView {
  using Real = PrecisionOf<Object>;

  detail::FittedNodes<Real> nodes;
  const Object* slots;
  const Index* ids;
  Index count;
  Simd host_level;  // lets a file that was compiled for any CPU use this one's fused multiply-add

  // Slots run from 0 to `size()` in the tree's order.
  KITH_INLINE Index size() const { return count; }
  KITH_INLINE Object object(Index slot) const { return slots[slot]; }
  KITH_INLINE Index id(Index slot) const { return ids[slot]; }

  /// Calls `visit(j)` for each object that `overlaps` the query. It may return false to stop.
  template <ShapeOrPoint Query, std::invocable<Index> Visit>
  KITH_INLINE void for_each_overlap(const Query& query, Visit&& visit) const {
    detail::with_fused_multiply_add(host_level, [&, objects = *this]() KITH_INLINE_LAMBDA {
      kith::for_each_overlap(query, objects, visit);
    });
  }

  /// The hit with the least t, and of those the lowest number.
  template <std::predicate<Hit<Real>> Filter = EveryHit>
  KITH_INLINE Hit<Real> first_hit(const Ray<Real>& ray, const Filter& keep = {}) const {
    Hit<Real> found;
    detail::with_fused_multiply_add(host_level, [&]() KITH_INLINE_LAMBDA {
      detail::Slabs<Real> slabs(nodes, ray);
      Hit<Real> first;
      const auto offer = [&](const Hit<Real>& hit, Index) KITH_INLINE_LAMBDA {
        if (hit.t > first.t || (hit.t == first.t && hit.object > first.object) || !keep(hit))
          return;
        first = hit;
        slabs.end_at(hit.t);
      };
      detail::walk_ray(*this, ray, slabs, offer);
      found = first;
    });
    return found;
  }

  /// Some hit, the same on every target, for shadows and lines of sight.
  template <std::predicate<Hit<Real>> Filter = EveryHit>
  KITH_INLINE Hit<Real> any_hit(const Ray<Real>& ray, const Filter& keep = {}) const {
    Hit<Real> found;
    const auto take = [&](const Hit<Real>& hit) KITH_INLINE_LAMBDA {
      found = hit;
      return false;
    };
    for_each_hit(ray, take, keep);
    return found;
  }

  /// Calls `visit(hit)` for each object that is hit, roughly from near to far and the same on
  /// every target. It may return false to stop.
  template <std::invocable<Hit<Real>> Visit, std::predicate<Hit<Real>> Filter = EveryHit>
  KITH_INLINE void for_each_hit(const Ray<Real>& ray, Visit&& visit,
                                const Filter& keep = {}) const {
    detail::with_fused_multiply_add(host_level, [&]() KITH_INLINE_LAMBDA {
      detail::walk_ray(*this, ray, detail::Slabs<Real>(nodes, ray),
                       [&](const Hit<Real>& hit, Index) KITH_INLINE_LAMBDA {
                         return !keep(hit) || detail::visit_and_go_on(visit, hit);
                       });
    });
  }
};

}  // namespace kith
