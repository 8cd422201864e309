// Batches of rays, which may be on the host or on the context's device. A ray that is not valid
// throws std::invalid_argument, which names the first.
//
// `function(i, hit)` and `keep(i, hit)` run in a kernel, and one thread makes all the calls for
// ray i. `keep` says whether a hit counts, and gives the same answer each time that it is asked.
#pragma once

#include "kith/radixtree/shapes/detail/query_rows.hpp"
#include "kith/radixtree/shapes/hit_list.hpp"

namespace kith {

template <class T, class Object>
concept RaysFor = ArrayOf<T, Ray<PrecisionOf<Object>>>;

template <class F, class Object>
concept HitFunction = Portable<F> && std::invocable<const F&, Index, Hit<PrecisionOf<Object>>>;

template <class F, class Object>
concept HitFilter = Portable<F> && std::predicate<const F&, Index, Hit<PrecisionOf<Object>>>;

namespace detail {

enum class WantedHits { first, any, all };

/// Rows with the one hit of each ray, or none.
template <class Real>
KITH_API HitList<Real> list_lone_hits(Context& context, View<const Hit<Real>> hits,
                                      View<const Index> lengths, bool with_barycentrics);

/// Turns rows of the slots that rays hit into a list.
template <class Object, class Real>
KITH_API HitList<Real> sort_hits(Context& context, const Ray<Real>* rays, const Object* slots,
                                 const Index* ids, Rows<Index> rows);

template <Shape Object, HitFilter<Object> Filter>
struct HitFinder {
  using Real = PrecisionOf<Object>;

  OrderedQueries<Ray<Real>> rays;
  ShapeTreeView<Object> tree;
  Filter keep;

  KITH_INLINE Index size() const { return rays.size(); }
  KITH_INLINE Index row(Index place) const { return rays.id(place); }

  template <std::invocable<Index> Take>
  KITH_INLINE void operator()(Index place, Take&& take) const {
    const Ray<Real> ray = rays.object(place);
    const Index i = row(place);
    walk_ray(tree, ray, Slabs<Real>(tree.nodes, ray),
             [&](const Hit<Real>& hit, Index slot)
                 KITH_INLINE_LAMBDA { return !keep(i, hit) || visit_and_go_on(take, slot); });
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

template <WantedHits wanted, Shape Object, RaysFor<Object> Rays, HitFunction<Object> Function,
          HitFilter<Object> Filter>
void cast(Context& context, const Rays& rays, const Tree<Object>& tree, const Function& function,
          const Filter& keep) {
  using Real = PrecisionOf<Object>;
  const auto view = checked_objects(context, tree);
  const Batch<Ray<Real>> batch(context, rays, "rays", tree.size());
  const auto ordered = batch.view();
  for_each(context, ordered.size(), [=](Index place) KITH_INLINE_LAMBDA {
    const Index i = ordered.id(place);
    const Ray<Real> ray = ordered.object(place);
    const auto kept = [&](const Hit<Real>& hit) KITH_INLINE_LAMBDA { return keep(i, hit); };
    const auto visit = [&](const Hit<Real>& hit) KITH_INLINE_LAMBDA { return function(i, hit); };
    if constexpr (wanted == WantedHits::first)
      visit(view.first_hit(ray, kept));
    else if constexpr (wanted == WantedHits::any)
      visit(view.any_hit(ray, kept));
    else
      view.for_each_hit(ray, visit, kept);
  });
}

template <WantedHits wanted, Shape Object, RaysFor<Object> Rays, HitFilter<Object> Filter>
auto cast_into_list(Context& context, const Rays& rays, const Tree<Object>& tree,
                    const Filter& keep) {
  using Real = PrecisionOf<Object>;
  Buffer<Hit<Real>> hits(context, view_of(rays).size());
  Buffer<Index> lengths(context, hits.size());
  const auto store = [out = hits.data(), length = lengths.data()](Index i, const Hit<Real>& hit) {
    out[i] = hit;
    length[i] = hit ? 1 : 0;
  };
  cast<wanted>(context, rays, tree, store, keep);
  return list_lone_hits<Real>(context, hits.view(), lengths.view(),
                              std::same_as<Object, Triangle<Real>>);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Row i is empty, or holds the hit of ray i with the least t, and of those the lowest number.
template <Shape Object, RaysFor<Object> Rays, HitFilter<Object> Filter = EveryHit>
[[nodiscard]] HitList<PrecisionOf<Object>> find_first_hits(Context& context, const Rays& rays,
                                                           const Tree<Object>& tree,
                                                           const Filter& keep = {}) {
  return detail::cast_into_list<detail::WantedHits::first>(context, rays, tree, keep);
}

/// Row i is empty, or holds some hit of ray i: the same on every target.
template <Shape Object, RaysFor<Object> Rays, HitFilter<Object> Filter = EveryHit>
[[nodiscard]] HitList<PrecisionOf<Object>> find_any_hits(Context& context, const Rays& rays,
                                                         const Tree<Object>& tree,
                                                         const Filter& keep = {}) {
  return detail::cast_into_list<detail::WantedHits::any>(context, rays, tree, keep);
}

template <Shape Object, RaysFor<Object> Rays, HitFilter<Object> Filter = EveryHit>
[[nodiscard]] HitList<PrecisionOf<Object>> find_all_hits(Context& context, const Rays& rays,
                                                         const Tree<Object>& tree,
                                                         const Filter& keep = {}) {
  const auto view = detail::checked_objects(context, tree);
  const detail::Batch<ElementOf<Rays>> batch(context, rays, "rays", tree.size());
  const detail::HitFinder<Object, Filter> finder{batch.view(), view, keep};
  return detail::sort_hits(context, finder.rays.queries, view.slots, view.ids,
                           detail::QueryRows(context, finder, tree.size()).rows(context));
}

/// Calls `function` once for each ray. A miss gives a hit that is false.
template <Shape Object, RaysFor<Object> Rays, HitFunction<Object> Function,
          HitFilter<Object> Filter = EveryHit>
void for_each_first_hit(Context& context, const Rays& rays, const Tree<Object>& tree,
                        const Function& function, const Filter& keep = {}) {
  detail::cast<detail::WantedHits::first>(context, rays, tree, function, keep);
}

/// Calls `function` once for each ray. A miss gives a hit that is false.
template <Shape Object, RaysFor<Object> Rays, HitFunction<Object> Function,
          HitFilter<Object> Filter = EveryHit>
void for_each_any_hit(Context& context, const Rays& rays, const Tree<Object>& tree,
                      const Function& function, const Filter& keep = {}) {
  detail::cast<detail::WantedHits::any>(context, rays, tree, function, keep);
}

/// Calls `function` for every hit, roughly from near to far. Returning false ends that ray.
template <Shape Object, RaysFor<Object> Rays, HitFunction<Object> Function,
          HitFilter<Object> Filter = EveryHit>
void for_each_hit(Context& context, const Rays& rays, const Tree<Object>& tree,
                  const Function& function, const Filter& keep = {}) {
  detail::cast<detail::WantedHits::all>(context, rays, tree, function, keep);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
