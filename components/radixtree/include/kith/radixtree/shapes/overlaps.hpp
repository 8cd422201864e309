// Batches of overlap queries, and all the overlapping pairs of one tree or two. `overlaps` says
// what counts. A callback runs in a kernel and sees the list's entries as (i, j): one thread makes
// all the calls for one i, in the order of its row, and returning false ends the row.
#pragma once

#include "kith/radixtree/shapes/detail/query_rows.hpp"

namespace kith {

/// An array of shapes, or a tree of shapes or points.
template <class T>
concept OverlapQueries = AnyTree<T> || (Viewable<T> && Shape<ElementOf<T>>);

template <class F>
concept OverlapFunction = Portable<F> && std::invocable<const F&, Index, Index>;

namespace detail {

template <Portable Queries, TreeObjects Objects, ListKind kind>
struct OverlapFinder {
  Queries queries;
  Objects objects;

  KITH_INLINE Index size() const { return queries.size(); }
  KITH_INLINE Index row(Index place) const { return queries.id(place); }

  template <std::invocable<Index> Take>
  KITH_INLINE void operator()(Index place, Take&& take) const {
    walk_overlaps(queries.object(place), objects, kind == ListKind::half ? row(place) + 1 : 0,
                  take);
  }
};

/// Returns `use(finder)`. A tree's objects are checked and in order already.
template <ListKind kind, OverlapQueries Queries, AnyTree T, class Use>
auto with_overlap_finder(Context& context, const Queries& queries, const T& tree, const Use& use) {
  auto objects = checked_objects(context, tree);
  const auto use_on = [&]<Portable Ordered>(const Ordered& ordered) {
    return use(OverlapFinder<Ordered, decltype(objects), kind>{ordered, objects});
  };
  if constexpr (AnyTree<Queries>)
    return use_on(checked_objects(context, queries));
  else
    return use_on(Batch<ElementOf<Queries>>(context, queries, "queries", objects.size()).view());
}

inline namespace KITH_OFFLOAD_NAMESPACE {

template <ListKind kind, OverlapQueries Queries, AnyTree T>
NeighbourList list_overlaps(Context& context, const Queries& queries, const T& tree) {
  return with_overlap_finder<kind>(context, queries, tree, [&]<RowFinder F>(const F& finder) {
    NeighbourList list;
    list.storage() = {.kind = kind,
                      .rows = QueryRows<F>(context, finder, finder.objects.size()).rows(context),
                      .method = Method::tree};
    return list;
  });
}

template <RowFinder Finder, OverlapFunction Function>
void visit_overlaps(Context& context, const Finder& finder, const Function& function) {
  for_each_fused(context, finder.size(), [finder, function](Index place) KITH_INLINE_LAMBDA {
    const Index i = finder.row(place);
    finder(place, [&](Index j) KITH_INLINE_LAMBDA { return function(i, j); });
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Row i holds the objects of `tree` that overlap query i.
template <OverlapQueries Queries, AnyTree T>
[[nodiscard]] NeighbourList find_overlaps(Context& context, const Queries& queries, const T& tree) {
  return detail::list_overlaps<ListKind::directed>(context, queries, tree);
}

/// Each overlapping pair of the tree's objects once: row i holds those with j > i.
template <AnyTree T>
[[nodiscard]] NeighbourList find_overlaps(Context& context, const T& tree) {
  return detail::list_overlaps<ListKind::half>(context, tree, tree);
}

template <OverlapQueries Queries, AnyTree T, OverlapFunction Function>
void for_each_overlap(Context& context, const Queries& queries, const T& tree,
                      const Function& function) {
  detail::with_overlap_finder<ListKind::directed>(context, queries, tree, [&](const auto& finder) {
    detail::visit_overlaps(context, finder, function);
  });
}

template <AnyTree T, OverlapFunction Function>
void for_each_overlap(Context& context, const T& tree, const Function& function) {
  detail::with_overlap_finder<ListKind::half>(context, tree, tree, [&](const auto& finder) {
    detail::visit_overlaps(context, finder, function);
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
