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
  KITH_INLINE Slabs(const FittedNodes<Real>& nodes, const Ray<Real>& ray)
      : stored_(nodes.stored), origin_(ray.origin), t_min_(ray.t_min), t_max_(ray.t_max) {
    constexpr Real most = std::numeric_limits<Real>::max();
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Real rate = 1 / (ray.direction[axis] + 0);  // -0 counts as +0
      // The reciprocal of a tiny step overflows where a quotient need not.
      entry_rate_[axis] = raised_to(lowered_to(rate, most), -most) * (1 - test_slack<Real>);
      exit_rate_[axis] = rate * (1 + test_slack<Real>);
      entry_face_[axis] = axis + (rate < 0 ? high_word : 0);
    }
  }

  KITH_INLINE Real entry(const FittedNode<Real>& node) const {
    Real t = t_min_;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      t = raised_to(t, (face(node, axis, entry_face_[axis]) - origin_[axis]) * entry_rate_[axis]);
    return t;
  }

  /// A ray that runs in a face gives NaN there, which limits nothing.
  KITH_INLINE bool meets(const FittedNode<Real>& node) const {
    Real exit = t_max_;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis)
      exit = lowered_to(exit, (face(node, axis, entry_face_[axis] ^ high_word) - origin_[axis]) *
                                  exit_rate_[axis]);
    return entry(node) <= exit;
  }

  KITH_INLINE void end_at(Real t) { t_max_ = t; }

 private:
  static constexpr std::size_t high_word = offsetof(StoredNode<Real>, high) / sizeof(Real);

  /// A GPU has the whole node in registers. A CPU is a fifth faster if it loads the face it wants.
  KITH_INLINE Real face(const FittedNode<Real>& node, int axis, std::size_t word) const {
    if constexpr (in_gpu_pass) {
      const Real low = node.stored.low[axis];
      const Real high = node.stored.high[axis];
      return word < high_word ? low : high;
    } else {
      return reinterpret_cast<const Real*>(stored_ + node.id)[word];
    }
  }

  const StoredNode<Real>* stored_;
  Vec3<Real> origin_;
  Vec3<Real> entry_rate_;
  Vec3<Real> exit_rate_;
  std::array<std::size_t, 3> entry_face_;  // as words of a stored node
  Real t_min_;
  Real t_max_;
};

/// Calls `visit(hit, slot)` for each hit in the leaves that `slabs` meets, until it returns false.
/// Of two nodes, the one that the ray enters first comes first.
template <TreeObjects Objects, Precision Real, std::invocable<Hit<Real>, Index> Visit>
KITH_INLINE void walk_ray(const Objects& objects, const Ray<Real>& ray, const Slabs<Real>& slabs,
                          Visit&& visit) {
  if (!is_valid(ray)) return;
  const RayTest<ObjectOf<Objects>> test(ray);
  traverse(
      objects.nodes,
      [&](const FittedNode<Real>& node) KITH_INLINE_LAMBDA { return slabs.meets(node); },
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
      [&](const FittedNode<Real>& left, const FittedNode<Real>& right)
          KITH_INLINE_LAMBDA { return slabs.entry(right) < slabs.entry(left); });
}

}  // namespace kith::detail
