// A ray's predicates for the traversal.
#pragma once

#include "kith/geometry/ray.hpp"
#include "kith/radixtree/shapes/overlap_walk.hpp"

namespace kith::detail {

/// The slab test for nodes. Entries come out early and exits late, by more than any shape's test
/// can round, so it passes every node that holds a hit.
template <Precision Real>
class Slabs {
 public:
  KITH_INLINE explicit Slabs(const Ray<Real>& ray)
      : origin_(ray.origin), t_min_(ray.t_min), t_max_(ray.t_max) {
    constexpr Real most = std::numeric_limits<Real>::max();
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Real rate = 1 / (ray.direction[axis] + 0);  // -0 counts as +0
      // The reciprocal of a tiny step overflows where a quotient need not.
      entry_rate_[axis] = raised_to(lowered_to(rate, most), -most) * (1 - test_slack<Real>);
      exit_rate_[axis] = rate * (1 + test_slack<Real>);
    }
  }

  KITH_INLINE bool meets(const Box<Real>& box) const {
    Real entry = t_min_;
    Real exit = t_max_;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const bool backward = entry_rate_[axis] < 0;
      const Real low = box.low[axis];
      const Real high = box.high[axis];
      entry = raised_to(entry, ((backward ? high : low) - origin_[axis]) * entry_rate_[axis]);
      // A ray that runs in a face gives NaN, which limits nothing.
      exit = lowered_to(exit, ((backward ? low : high) - origin_[axis]) * exit_rate_[axis]);
    }
    return entry <= exit;
  }

  KITH_INLINE void end_at(Real t) { t_max_ = t; }

 private:
  Vec3<Real> origin_;
  Vec3<Real> entry_rate_;
  Vec3<Real> exit_rate_;
  Real t_min_;
  Real t_max_;
};

template <Precision Real>
struct NearFirst {
  Vec3<Real> direction;

  KITH_INLINE bool operator()(const FittedNode<Real>& left, const FittedNode<Real>& right) const {
    const auto apart = [&](int axis) KITH_INLINE_LAMBDA {
      return (right.stored.low[axis] - left.stored.low[axis]) +
             (right.stored.high[axis] - left.stored.high[axis]);
    };
    return dot(Vec3<Real>{apart(0), apart(1), apart(2)}, direction) < 0;
  }
};

/// Calls `visit(hit, slot)` for each hit in the leaves that `slabs` meets, until it returns false.
template <TreeObjects Objects, Precision Real, std::invocable<Hit<Real>, Index> Visit,
          class Order = LeftFirst>
KITH_INLINE void walk_ray(const Objects& objects, const Ray<Real>& ray, const Slabs<Real>& slabs,
                          Visit&& visit, Order order = {}) {
  if (!is_valid(ray)) return;
  const RayTest<ObjectOf<Objects>> test(ray);
  traverse(
      objects.nodes,
      [&](const FittedNode<Real>& node) KITH_INLINE_LAMBDA { return slabs.meets(node.box()); },
      [&](const FittedNode<Real>& leaf) KITH_INLINE_LAMBDA {
        KITH_NO_UNROLL
        for (Index slot = leaf.first_slot(); slot < leaf.last_slot(); ++slot) {
          Hit<Real> hit = test(objects.object(slot));
          if (!hit) continue;
          hit.object = objects.id(slot);
          if (!visit_and_go_on(visit, hit, slot)) return false;
        }
        return true;
      },
      order);
}

}  // namespace kith::detail
