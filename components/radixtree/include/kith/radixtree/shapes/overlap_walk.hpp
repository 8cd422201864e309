// One overlap query, for a caller's kernel.
#pragma once

#include "kith/geometry/shapes.hpp"
#include "kith/radixtree/detail/nodes.hpp"
#include "kith/radixtree/detail/tuning.hpp"
#include "kith/radixtree/shapes/detail/tuning.hpp"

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

/// Objects numbered below `lowest` do not count. A leaf is tested without a branch on any answer.
template <ShapeOrPoint Query, TreeObjects Objects, std::invocable<Index> Visit>
KITH_INLINE void walk_overlaps(const Query& query, const Objects& objects, Index lowest,
                               Visit& visit) {
  static_assert(points_per_leaf <= 32 && shapes_per_leaf <= 32, "a word has a bit for each slot");
  const auto reach = reach_of(query);
  traverse(
      objects.nodes,
      [&](const auto& node) KITH_INLINE_LAMBDA { return overlaps(reach, node.box()); },
      [&](const auto& leaf) KITH_INLINE_LAMBDA {
        const Index first = leaf.first_slot();
        Index found = 0;
        KITH_NO_UNROLL
        for (Index slot = first; slot < leaf.last_slot(); ++slot)
          found |=
              (Index{overlaps(query, objects.object(slot))} & Index{objects.id(slot) >= lowest})
              << (slot - first);
        KITH_NO_UNROLL
        for (; found != 0; found &= found - 1)
          if (!visit_and_go_on(visit, objects.id(first + std::countr_zero(found)))) return false;
        return true;
      });
}

}  // namespace detail

/// Calls `visit(j)` for each object that `overlaps` the query, in an order that depends on the tree
/// alone. It may return false to stop.
template <ShapeOrPoint Query, TreeObjects Objects, std::invocable<Index> Visit>
KITH_INLINE void for_each_overlap(const Query& query, const Objects& objects, Visit&& visit) {
  detail::walk_overlaps(query, objects, 0, visit);
}

}  // namespace kith
