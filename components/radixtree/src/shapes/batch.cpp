#include "kith/radixtree/shapes/detail/query_rows.hpp"

#include "kith/morton.hpp"
#include "shapes/survey.hpp"

namespace kith::detail {
namespace {

/// Rays go by where they start, and then by where they head.
template <Precision Real>
void add_headings(Context& context, View<const Ray<Real>> rays, std::uint32_t* codes) {
  constexpr unsigned code_bits = 30;
  constexpr unsigned heading_bits = 12;
  const kith::Lattice<std::uint32_t, Real> headings({{-1, -1, -1}, {1, 1, 1}});
  for_each(context, rays.size(), [=](std::size_t i) {
    const Vec3<Real> step = rays[i].direction;
    const Real scale = 1 / largest_part(step);
    const std::uint32_t heading =
        headings.code_of({step[0] * scale, step[1] * scale, step[2] * scale});
    codes[i] = codes[i] >> heading_bits << heading_bits | heading >> (code_bits - heading_bits);
  });
}

}  // namespace

template <class Query>
Buffer<Index> plan_queries(Context& context, View<const Query> queries, std::string_view name,
                           Index objects) {
  const Elements<Query> source{queries, name};
  const Index count = checked_count(queries.size(), name);
  if (count < fewest_queries_to_sort || objects < fewest_objects_to_sort_for) {
    check_each(context, source);
    return {};
  }
  Buffer<std::uint32_t> codes(context, count);
  {
    const auto places = checked_places(context, source);
    using Real = typename decltype(places.bounds.low)::value_type;
    encode_points(context, kith::Lattice<std::uint32_t, Real>(cube_around(places.bounds)),
                  places.points, codes);
  }
  if constexpr (!Shape<Query>) add_headings(context, queries, codes.data());
  return argsort(context, codes);
}

/// Unless a quarter of all rows reach the sample's median, such a sample has a chance below 1e-16.
template KITH_API Buffer<Index> plan_queries(Context&, View<const Sphere<float>>, std::string_view,
                                             Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Sphere<double>>, std::string_view,
                                             Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Box<float>>, std::string_view,
                                             Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Box<double>>, std::string_view,
                                             Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Triangle<float>>,
                                             std::string_view, Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Triangle<double>>,
                                             std::string_view, Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Ray<float>>, std::string_view,
                                             Index);
template KITH_API Buffer<Index> plan_queries(Context&, View<const Ray<double>>, std::string_view,
                                             Index);

}  // namespace kith::detail
