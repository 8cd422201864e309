// One overlap query, for a caller's kernel.
#pragma once

#include "kith/geometry/shapes.hpp"
#include "kith/radixtree/detail/nodes.hpp"

namespace kith {

/// What `tree.objects()` gives for any tree: its nodes, and the object and the caller's number in
/// each of its slots. A node's box holds the reach of its objects.
template <class T>
concept TreeObjects = Portable<T> && requires(const T& objects, Index slot) {
  { objects.nodes } -> detail::LinkedNodes;
  { objects.object(slot) } -> ShapeOrPoint;
  { objects.id(slot) } -> std::same_as<Index>;
  { objects.size() } -> std::same_as<Index>;
};

template <TreeObjects Objects>
using ObjectOf = decltype(std::declval<const Objects&>().object(0));

namespace detail {

/// Calls a visitor, which may return false to end its query.
template <class Visit, class... Arguments>
KITH_INLINE bool visit_and_go_on(Visit& visit, const Arguments&... arguments) {
  if constexpr (std::same_as<decltype(visit(arguments...)), bool>) {
    return visit(arguments...);
  } else {
    visit(arguments...);
    return true;
  }
}

}  // namespace detail

/// Calls `visit(j)` for each object that `overlaps` the query, until it returns false, if it
/// returns a bool. The order depends on the tree alone.
template <ShapeOrPoint Query, TreeObjects Objects, std::invocable<Index> Visit>
KITH_INLINE void for_each_overlap(const Query& query, const Objects& objects, Visit&& visit) {
  const auto reach = detail::reach_of(query);
  detail::traverse(
      objects.nodes,
      [&](const auto& node) KITH_INLINE_LAMBDA { return overlaps(reach, node.box()); },
      [&](const auto& leaf) KITH_INLINE_LAMBDA {
        KITH_NO_UNROLL
        for (Index slot = leaf.first_slot(); slot < leaf.last_slot(); ++slot)
          if (overlaps(query, objects.object(slot)) &&
              !detail::visit_and_go_on(visit, objects.id(slot)))
            return false;
        return true;
      });
}

}  // namespace kith
