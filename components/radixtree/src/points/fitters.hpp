// The values that trees over points keep for each node.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith::detail {

template <Precision Real>
auto point_box_fitter(StoredNode<Real>* nodes, const Hierarchy& hierarchy,
                      const SlotPointsView<Real>& points) {
  return BoxFitter{nodes, hierarchy.linker(), [points](Index slot) KITH_INLINE_LAMBDA {
                     const Vec3<Real> position = points[slot].position;
                     return Box<Real>{position, position};
                   }};
}

/// Runs a fitter only if it has somewhere to write.
template <NodeFitter Fitter>
struct IfWanted {
  Fitter fitter;

  KITH_INLINE void leaf(const LeafRun& own, Index first, Index last) const {
    if (fitter.of_node != nullptr) fitter.leaf(own, first, last);
  }
  KITH_INLINE void join(const LeafRun& parent, const LeafRun& left, const LeafRun& right) const {
    if (fitter.of_node != nullptr) fitter.join(parent, left, right);
  }
};

template <NodeFitter Fitter>
IfWanted(Fitter) -> IfWanted<Fitter>;

template <Precision Real>
auto id_fitter(IdSpan* of_node, const SlotPointsView<Real>& points) {
  return IfWanted{ValueFitter{of_node,
                              [points](Index slot) KITH_INLINE_LAMBDA {
                                const auto id = static_cast<Index>(points[slot].id);
                                return IdSpan{id, id};
                              },
                              [](IdSpan a, IdSpan b) KITH_INLINE_LAMBDA {
                                return IdSpan{std::min(a.lowest, b.lowest),
                                              std::max(a.highest, b.highest)};
                              }}};
}

template <Precision Real>
auto radius_fitter(Real* of_node, const Real* of_slot) {
  return IfWanted{ValueFitter{of_node,
                              [of_slot](Index slot) KITH_INLINE_LAMBDA { return of_slot[slot]; },
                              [](Real a, Real b) KITH_INLINE_LAMBDA { return std::max(a, b); }}};
}

}  // namespace kith::detail
