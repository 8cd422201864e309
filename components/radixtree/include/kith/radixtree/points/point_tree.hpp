// A tree over points, which serves any radius and any k.
#pragma once

#include <memory>

#include "kith/pairs/search_options.hpp"
#include "kith/radixtree/detail/hierarchy.hpp"
#include "kith/radixtree/points/point_tree_view.hpp"
#include "kith/radixtree/tree.hpp"

namespace kith {

struct TreeOptions {
  std::optional<PeriodicCell> cell = {};
  /// A radius for each point, for single queries with the max or sum rule.
  ArrayOption<float, double> radii = {};
};

namespace detail {

/// What a refit leaves as it is.
struct PointOrder {
  Hierarchy hierarchy;
  Buffer<IdSpan> ids;
};

/// The arrays that `data` points into, never changed once they are filled.
template <Precision Real>
struct PointTreeState {
  std::shared_ptr<const PointOrder> order;
  std::optional<PeriodicCell> cell;  // unset in open space
  SlotPoints<Real> points;
  Buffer<StoredNode<Real>> nodes;
  Buffer<Real> radii = {};
  Buffer<Real> largest_radius = {};
  Buffer<Real> shifts = {};
  Buffer<Lattice<Real>> lattice = {};
  PointTreeData<Real> data{
      {nodes.data(), order->hierarchy.leaves}, points.view(), order->ids.data()};
};

/// Points as the queries for boxes and overlaps see them.
template <Precision Real>
struct PointObjects {
  FittedNodes<Real> nodes;
  SlotPointsView<Real> points;

  KITH_INLINE Index size() const { return points.size(); }
  KITH_INLINE Vec3<Real> object(Index slot) const { return points[slot].position; }
  KITH_INLINE Index id(Index slot) const { return static_cast<Index>(points[slot].id); }
};

}  // namespace detail

/// Holds a sorted copy of the points in the context's memory. A copy of a tree shares that memory,
/// and a refit of one leaves the other as it was.
template <Precision R>
class KITH_API Tree<Vec3<R>> {
 public:
  using Real = R;

  /// Throws std::invalid_argument for bad input.
  Tree(Context& context, const PointsView<Real>& points, const TreeOptions& options = {});

  template <PointSet Points>
  Tree(Context& context, const Points& points, const TreeOptions& options = {})
      : Tree(context, view_points(points), options) {}

  /// Takes new positions of the same points, without sorting them again. Answers stay right however
  /// far they move, but take longer as neighbours drift apart. The cell and radii stay as they are
  /// unless `changes` sets them. If it throws, the tree is unchanged.
  void refit(Context& context, const PointsView<Real>& points, const TreeOptions& changes = {});

  template <PointSet Points>
  void refit(Context& context, const Points& points, const TreeOptions& changes = {}) {
    refit(context, view_points(points), changes);
  }

  Index size() const { return state_->data.points.size(); }
  int dimensions() const { return dimensions_; }
  /// Unset in open space.
  const std::optional<PeriodicCell>& cell() const { return state_->cell; }

  PointTreeView<Real> view() const { return {state_->data, host_level_}; }

  /// For boxes and overlaps, which know no images: throws std::invalid_argument in a periodic cell.
  detail::PointObjects<Real> objects() const;

  // The rest is for the searches that are built on a tree.

  /// Throws std::invalid_argument unless the context can search the tree.
  void check(const Context& context) const { home_.check(context); }
  const std::shared_ptr<const detail::PointTreeState<Real>>& state() const { return state_; }

 private:
  detail::SlotHome home_;
  Simd host_level_;
  int dimensions_;
  std::shared_ptr<const detail::PointTreeState<Real>> state_;
};

template <Precision Real>
using PointTree = Tree<Vec3<Real>>;

template <PointSet Points>
Tree(Context&, const Points&, const TreeOptions& = {}) -> Tree<Vec3<RealOf<Points>>>;

extern template class Tree<Vec3<float>>;
extern template class Tree<Vec3<double>>;

}  // namespace kith
