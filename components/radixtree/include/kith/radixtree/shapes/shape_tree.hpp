// The tree over spheres, boxes or triangles.
#pragma once

#include "kith/radixtree/detail/hierarchy.hpp"
#include "kith/radixtree/shapes/tree_view.hpp"
#include "kith/radixtree/tree.hpp"

namespace kith {

template <class T, class Element>
concept ArrayOf = Viewable<T> && std::same_as<ElementOf<T>, Element>;

/// An array with the numbers of three vertices for each triangle.
template <class T>
concept CornerArray = ArrayOf<T, std::array<Index, 3>> || ArrayOf<T, std::array<std::int32_t, 3>>;

namespace detail {

template <class Object>
struct ShapeStorage {
  Hierarchy hierarchy;
  Buffer<StoredNode<PrecisionOf<Object>>> nodes;
  Buffer<Object> slots;
};

template <class Real>
struct Mesh {
  PointsView<Real> vertices;
  View<const std::array<Index, 3>> corners;
};

enum class Fitting { build, refit };

template <class Object>
KITH_API void fit_shapes(Context& context, View<const Object> objects, Fitting fitting,
                         ShapeStorage<Object>& tree);
template <class Real>
KITH_API void fit_shapes(Context& context, const Mesh<Real>& mesh, Fitting fitting,
                         ShapeStorage<Triangle<Real>>& tree);

KITH_API void check_tree_device(const Context& context, Device location);

}  // namespace detail

/// Holds a copy of its objects, which may be on the host or on the context's device. One that is
/// not valid throws std::invalid_argument, which names the first.
template <Shape Object>
class Tree<Object> {
 public:
  using Real = PrecisionOf<Object>;

  template <ArrayOf<Object> Objects>
  Tree(Context& context, const Objects& objects)
      : location_(context.device()), host_level_(level_of(context)) {
    detail::fit_shapes<Object>(context, view_of(objects), detail::Fitting::build, storage_);
  }

  template <PointSet Vertices, CornerArray Corners>
    requires std::same_as<Object, Triangle<RealOf<Vertices>>>
  Tree(Context& context, const Vertices& vertices, const Corners& triangles)
      : location_(context.device()), host_level_(level_of(context)) {
    detail::fit_shapes(context, mesh_of(vertices, triangles), detail::Fitting::build, storage_);
  }

  /// Takes the same number of objects in new places, and keeps their grouping. Answers stay exact,
  /// but come more slowly once neighbours have drifted apart. If it throws, the tree is unchanged.
  template <ArrayOf<Object> Objects>
  void refit(Context& context, const Objects& objects) {
    check(context);
    detail::fit_shapes<Object>(context, view_of(objects), detail::Fitting::refit, storage_);
  }

  template <PointSet Vertices, CornerArray Corners>
    requires std::same_as<Object, Triangle<RealOf<Vertices>>>
  void refit(Context& context, const Vertices& vertices, const Corners& triangles) {
    check(context);
    detail::fit_shapes(context, mesh_of(vertices, triangles), detail::Fitting::refit, storage_);
  }

  Index size() const { return static_cast<Index>(storage_.slots.size()); }

  ShapeTreeView<Object> view() const {
    return {{storage_.nodes.data(), size() == 0 ? 0 : storage_.hierarchy.leaves},
            storage_.slots.data(),
            storage_.hierarchy.order.data(),
            size(),
            host_level_};
  }
  /// The view, by the name that every kind of tree has for it.
  ShapeTreeView<Object> objects() const { return view(); }

  /// Throws std::invalid_argument unless the context can search the tree.
  void check(const Context& context) const { detail::check_tree_device(context, location_); }

 private:
  static Simd level_of(const Context& context) {
    return context.is_host() ? context.simd() : Simd::none;
  }

  template <PointSet Vertices, CornerArray Corners>
  static detail::Mesh<Real> mesh_of(const Vertices& vertices, const Corners& triangles) {
    return {view_points(vertices), detail::view_as<const std::array<Index, 3>>(view_of(triangles))};
  }

  detail::ShapeStorage<Object> storage_;
  Device location_;
  Simd host_level_;
};

template <Viewable Objects>
  requires Shape<ElementOf<Objects>>
Tree(Context&, const Objects&) -> Tree<ElementOf<Objects>>;

template <PointSet Vertices, CornerArray Corners>
Tree(Context&, const Vertices&, const Corners&) -> Tree<Triangle<RealOf<Vertices>>>;

}  // namespace kith
