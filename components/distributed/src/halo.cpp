#include "kith/distributed/halo.hpp"

#include "ghosts.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/geometry/points.hpp"
#include "kith/pairs/cutoff.hpp"
#include "kith/pairs/detail/radii.hpp"

namespace kith::detail {
namespace {

template <Printable... Parts>
[[noreturn]] void refuse_search(const Parts&... parts) {
  throw std::invalid_argument(describe("kith: ", parts...));
}

template <Precision Real>
Buffer<double> wide_radii(Context& context, const ArrayOption<float, double>& radii, Index count,
                          std::string_view name) {
  KeptAlive kept;
  return in_double(context, check_radii<Real>(context, radii, count, name, kept).on_device, count);
}

template <Precision Real>
Outline outline_for(Context& context, const Frame& frame, const SearchSets<Real>& sets,
                    const HaloOptions& options, bool of_queries) {
  const PointsView<Real>& set = of_queries ? *sets.queries : sets.points;
  Places places = places_of(context, frame, set, of_queries ? "queries" : "points");
  Buffer<double> radii;
  if (options.cutoff)
    radii = equal_radii(context, set.size(), checked_cutoff<Real>(*options.cutoff).reach);
  else if (of_queries)
    radii = wide_radii<Real>(context, options.radii->of_queries, set.size(), "radii.of_queries");
  else if (sets.queries && options.radii->rule == RadiusRule::gather)
    radii = equal_radii(context, set.size(), 0);
  else
    radii = wide_radii<Real>(context, options.radii->of_points, set.size(), "radii.of_points");
  return outline_of(context, std::move(places), std::move(radii));
}

template <Precision Real>
void check_radii_within(Context& context, const Radii& radii, Index count,
                        const Buffer<Real>& planned) {
  KeptAlive kept;
  const auto checked = check_radii<Real>(context, radii.of_points, count, "radii.of_points", kept);
  const auto before = stage_input(context, planned, "halo");
  const auto grown = find_first(
      context, planned.size(),
      [now = checked.on_device, then = before.data()](std::size_t i) { return now[i] > then[i]; });
  if (grown) refuse_search("radii.of_points[", *grown, "] is larger than the halo was made for");
}

}  // namespace

template <Precision Real>
Shipment plan_ghosts(Context& context, const Communicator& world, const SearchSets<Real>& sets,
                     const HaloOptions& options) {
  const RadiusRule radius_rule = options.radii ? options.radii->rule : RadiusRule::gather;
  world.require_same(
      "the cutoff or rule, the skin, the cell, the use of queries and the points' precision and "
      "dimensions",
      terms_of(sets.points, options.cell,
               {options.cutoff.value_or(-1), static_cast<double>(radius_rule), options.skin,
                sets.queries ? 1.0 : 0.0}));
  GhostRule rule;
  Outline points;
  std::optional<Outline> queries;
  world.together([&] {
    if (options.cutoff.has_value() == options.radii.has_value())
      refuse_search("exactly one of cutoff and radii must be set");
    checked_cutoff<Real>(options.skin, "skin");
    rule = ghost_rule<Real>(options.cell, sets.points.dimensions(), radius_rule, options.skin);
    points = outline_for(context, rule.frame, sets, options, false);
    if (sets.queries) queries = outline_for(context, rule.frame, sets, options, true);
  });
  return plan_ghosts(context, world, rule, queries ? *queries : points, points);
}

template Shipment plan_ghosts(Context&, const Communicator&, const SearchSets<float>&,
                              const HaloOptions&);
template Shipment plan_ghosts(Context&, const Communicator&, const SearchSets<double>&,
                              const HaloOptions&);

void refuse_local_options(const SearchOptions& options) {
  if (options.systems || options.rows || options.row_subset.is_set())
    refuse_search("systems, rows and row_subset are not for a search over ranks");
}

std::optional<double> longest_cutoff(const SearchOptions& options) {
  if (options.cutoff || !options.types) return options.cutoff;
  double longest = 0;  // the search refuses a bad table
  for (const double cutoff : options.types->cutoffs) longest = std::max(longest, cutoff);
  return longest;
}

View<const GlobalId> checked_ids(const Communicator& world, const ArrayOption<GlobalId>& ids,
                                 Index points) {
  const View<const GlobalId> given = ids.is_set() ? *ids.get<GlobalId>() : View<const GlobalId>{};
  world.together([&] { check_per_point("ids", given.size(), points); });
  return given;
}

}  // namespace kith::detail

namespace kith {

template <class Real>
Halo Halo::plan(Context& context, const Communicator& world, const PointsView<Real>& points,
                const HaloOptions& options) {
  Halo halo(detail::plan_ghosts(context, world, SearchSets<Real>{points}, options));
  world.together([&] {
    detail::HaloBasis<Real> kept{options.cutoff,
                                 {},
                                 options.skin,
                                 options.cell,
                                 detail::coordinates_of(context, points),
                                 {}};
    if (options.radii) {
      kept.rule = options.radii->rule;
      kept.radii = upload(context, *options.radii->of_points.get<Real>());
    }
    halo.basis_ = std::move(kept);
  });
  return halo;
}

template <class Real>
const detail::HaloBasis<Real>& Halo::basis() const {
  const auto* const kept = std::get_if<detail::HaloBasis<Real>>(&basis_);
  if (kept == nullptr)
    detail::refuse_search("the halo is for another precision, or is that of a single search");
  return *kept;
}

template <class Real>
std::optional<std::size_t> Halo::first_stray(Context& context,
                                             const PointsView<Real>& points) const {
  const detail::HaloBasis<Real>& kept = basis<Real>();
  if (points.size() != owned()) detail::check_per_point("points", points.size(), size());
  if (kept.coordinates.size() != std::size_t{owned()} * points.dimensions())
    detail::refuse_search("'points' has ", points.dimensions(), " dimensions, unlike the halo");
  const Points<Real> staged = stage(context, points, "points");
  const Points<Real> before =
      stage(context, detail::points_in(kept.coordinates, points.dimensions()), "halo");
  return find_first(context, owned(),
                    [now = staged.view(), then = before.view(),
                     most = static_cast<Real>(kept.skin * kept.skin / 4)](std::size_t i) {
                      const Vec3<Real> a = now[static_cast<Index>(i)];
                      const Vec3<Real> b = then[static_cast<Index>(i)];
                      const Vec3<Real> d{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
                      return !(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] <= most);
                    });
}

template <class Real>
void Halo::check_search(Context& context, const PointsView<Real>& points,
                        const SearchOptions& options) const {
  using detail::refuse_search;
  const detail::HaloBasis<Real>& kept = basis<Real>();
  detail::check_per_point("points", points.size(), size());
  detail::refuse_local_options(options);
  if (options.half && !options.global_ids.is_set())
    refuse_search("half is set, but a half list over a halo needs global_ids");
  if (detail::terms_of(points, options.cell, {}) != detail::terms_of(points, kept.cell, {}))
    refuse_search("cell is not the one that the halo was made for");
  if (options.radii) {
    if (kept.rule != options.radii->rule)
      refuse_search("the halo was not made for this radii.rule");
    detail::check_radii_within(context, *options.radii, size(), kept.radii);
  } else if (const auto cutoff = detail::longest_cutoff(options); cutoff > kept.cutoff) {
    refuse_search("the halo was not made for a cutoff as long as ", *cutoff);
  }
  if (const auto stray = first_stray(context, points))
    refuse_search("points[", *stray, "] is not within half the halo's skin of where it was");
}

template Halo Halo::plan(Context&, const Communicator&, const PointsView<float>&,
                         const HaloOptions&);
template Halo Halo::plan(Context&, const Communicator&, const PointsView<double>&,
                         const HaloOptions&);
template std::optional<std::size_t> Halo::first_stray(Context&, const PointsView<float>&) const;
template std::optional<std::size_t> Halo::first_stray(Context&, const PointsView<double>&) const;
template void Halo::check_search(Context&, const PointsView<float>&, const SearchOptions&) const;
template void Halo::check_search(Context&, const PointsView<double>&, const SearchOptions&) const;

}  // namespace kith
