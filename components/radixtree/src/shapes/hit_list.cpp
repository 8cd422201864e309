#include "kith/radixtree/shapes/rays.hpp"
#include "kith/sorting/segmented_sort.hpp"

namespace kith::detail {

template <class Real>
HitList<Real> list_lone_hits(Context& context, View<const Hit<Real>> hits,
                             View<const Index> lengths, bool with_barycentrics) {
  RowOffsets layout = row_offsets(context, lengths);
  Buffer<Index> objects(context, layout.entries);
  Buffer<Real> t(context, layout.entries);
  Buffer<std::array<Real, 2>> barycentrics(context, with_barycentrics ? layout.entries : 0);
  for_each(context, hits.size(),
           [=, offsets = layout.offsets.data(), object = objects.data(), at = t.data(),
            within = barycentrics.data()](std::size_t i) {
             const Hit<Real> hit = hits[i];
             if (!hit) return;
             object[offsets[i]] = hit.object;
             at[offsets[i]] = hit.t;
             if (with_barycentrics) within[offsets[i]] = {hit.u, hit.v};
           });
  return {{std::move(layout.offsets), std::move(objects)}, std::move(t), std::move(barycentrics)};
}

/// Two stable sorts of the slots, by number and then by t. Hits are worked out again where they
/// are needed, which is cheaper than carrying them through.
template <class Object, class Real>
HitList<Real> sort_hits(Context& context, const Ray<Real>* rays, const Object* slots,
                        const Index* ids, Rows<Index> rows) {
  constexpr bool with_barycentrics = std::same_as<Object, Triangle<Real>>;
  check_sortable(rows.entries());
  const View<Index> entries = rows.values();
  Buffer<Real> t(context, entries.size());
  Buffer<std::array<Real, 2>> barycentrics(context, with_barycentrics ? entries.size() : 0);
  const auto retest = [&](bool sorted) {
    for_each_fused(context, rows.size(),
                   [=, offsets = rows.offsets().data(), at = t.data(),
                    within = barycentrics.data()](Index i) KITH_INLINE_LAMBDA {
                     const RayTest<Object> test(rays[i]);
                     for (Offset entry = offsets[i]; entry < offsets[i + 1]; ++entry) {
                       const Hit<Real> hit = test(slots[entries[entry]]);
                       at[entry] = hit.t;
                       if (with_barycentrics && sorted) within[entry] = {hit.u, hit.v};
                     }
                   });
  };
  const auto write_ids = [&](Index* out) {
    for_each(context, entries.size(), [=](std::size_t entry) { out[entry] = ids[entries[entry]]; });
  };

  if (!entries.empty()) {
    {
      Buffer<Index> numbers(context, entries.size());
      write_ids(numbers.data());
      sort_segments_by_key(context, rows.offsets(), numbers, entries);
    }
    retest(false);
    sort_segments_by_key(context, rows.offsets(), t, entries);
    if (with_barycentrics) retest(true);
    write_ids(entries.data());
  }
  return {std::move(rows), std::move(t), std::move(barycentrics)};
}

template KITH_API HitList<float> list_lone_hits(Context&, View<const Hit<float>>, View<const Index>,
                                                bool);
template KITH_API HitList<double> list_lone_hits(Context&, View<const Hit<double>>,
                                                 View<const Index>, bool);

template KITH_API HitList<float> sort_hits(Context&, const Ray<float>*, const Sphere<float>*,
                                           const Index*, Rows<Index>);
template KITH_API HitList<double> sort_hits(Context&, const Ray<double>*, const Sphere<double>*,
                                            const Index*, Rows<Index>);
template KITH_API HitList<float> sort_hits(Context&, const Ray<float>*, const Box<float>*,
                                           const Index*, Rows<Index>);
template KITH_API HitList<double> sort_hits(Context&, const Ray<double>*, const Box<double>*,
                                            const Index*, Rows<Index>);
template KITH_API HitList<float> sort_hits(Context&, const Ray<float>*, const Triangle<float>*,
                                           const Index*, Rows<Index>);
template KITH_API HitList<double> sort_hits(Context&, const Ray<double>*, const Triangle<double>*,
                                            const Index*, Rows<Index>);

}  // namespace kith::detail
