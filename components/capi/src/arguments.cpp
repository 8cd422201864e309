#include "arguments.hpp"

namespace kith::capi {
namespace {

/// What messages call a set and its members.
struct SetNames {
  std::string_view set, count, stride;
};
constexpr SetNames of_points{"points", "points.count", "points.stride"};
constexpr SetNames of_queries{"queries", "queries.count", "queries.stride"};

template <Precision Real>
PointsView<Real> view_of_set(const Context& context, const kith_points& set,
                             const SetNames& names) {
  const int dimensions = set.dimensions == 0 ? 3 : set.dimensions;
  if (dimensions != 2 && dimensions != 3)
    refuse("'", names.set, "' has ", dimensions, " dimensions; it must have 2 or 3");
  const std::int64_t count = checked(set.count, names.count, 0, most_points);
  const bool adjacent = set.y == nullptr && set.z == nullptr;
  if (!adjacent && (set.y == nullptr || (set.z == nullptr) != (dimensions == 2)))
    refuse("'", names.set, "' has ", dimensions, " dimensions, so it needs x alone or ",
           dimensions == 2 ? "x and y" : "x, y and z");
  const int packed = adjacent ? dimensions : 1;
  const std::int64_t stride = set.stride == 0
                                  ? packed
                                  : checked(set.stride, names.stride, packed,
                                            most_elements / std::max<std::int64_t>(count, 1));
  const auto located = [&](const void* first) {
    return locate(context, static_cast<const Real*>(first),
                  count == 0 ? 0 : (count - 1) * stride + packed, set.memory, names.set);
  };
  const View<const Real> x = located(set.x);
  if (adjacent)
    return detail::adjacent_coordinates(x.data(), stride, count, dimensions, x.location());
  return {{x.data(), located(set.y).data(), dimensions == 3 ? located(set.z).data() : nullptr},
          static_cast<std::size_t>(stride),
          static_cast<std::size_t>(count),
          dimensions,
          x.location()};
}

template <Precision Real>
ArrayOption<float, double> radii_of(const Context& context, const void* radii,
                                    const kith_points& set, std::string_view name) {
  return locate(context, static_cast<const Real*>(radii), set.count, set.memory, name);
}

}  // namespace

template <Precision Real>
SearchSets<Real> sets_of(const Context& context, const kith_points& points,
                         const kith_points* queries) {
  SearchSets<Real> sets{view_of_set<Real>(context, points, of_points)};
  if (queries == nullptr) return sets;
  if (queries->type != points.type)
    refuse("queries.type is ", queries->type, " but points.type is ", points.type);
  sets.queries = view_of_set<Real>(context, *queries, of_queries);
  return sets;
}

template <Precision Real>
SearchOptions options_of(const Context& context, const kith_search& search,
                         const kith_points& points, const kith_points* queries) {
  constexpr std::array orders{RowOrder::any, RowOrder::by_index, RowOrder::by_distance};
  constexpr std::array rules{RadiusRule::gather, RadiusRule::max, RadiusRule::sum};
  SearchOptions options{.half = search.half != 0,
                        .cell = cell_of(search.cell, points.dimensions),
                        .contents = contents_of(search.contents)};
  options.contents.order = orders[checked(search.order, "order", KITH_ANY_ORDER, KITH_BY_DISTANCE)];
  if (checked(search.rule, "rule", KITH_CUTOFF, KITH_RADII_SUM) == KITH_CUTOFF) {
    if (search.radii != nullptr || search.query_radii != nullptr)
      refuse(
          "there are radii, so 'rule' must be KITH_RADII_GATHER, KITH_RADII_MAX or "
          "KITH_RADII_SUM");
    options.cutoff = search.cutoff;
    return options;
  }
  if (search.cutoff != 0) refuse("cutoff is ", search.cutoff, ", but 'rule' asks for radii");
  if (queries == nullptr && search.query_radii != nullptr)
    refuse("there are 'query_radii' but no queries");
  Radii radii{rules[search.rule - KITH_RADII_GATHER]};
  if (queries != nullptr)
    radii.of_queries = radii_of<Real>(context, search.query_radii, *queries, "query_radii");
  if (queries == nullptr || radii.rule != RadiusRule::gather)
    radii.of_points = radii_of<Real>(context, search.radii, points, "radii");
  options.radii = radii;
  return options;
}

std::optional<PeriodicCell> cell_of(const kith_cell* cell, int dimensions) {
  if (cell == nullptr) return {};
  PeriodicCell result;
  for (int axis = 0; axis < 3; ++axis) {
    result.vectors[axis] = std::to_array(cell->vectors[axis]);
    result.periodic[axis] = cell->open[axis] == 0;
  }
  if (dimensions == 2) result.periodic[2] = false;
  return result;
}

ListContents contents_of(int flags) {
  checked(flags, "contents", 0, KITH_SHIFTS + KITH_SEPARATIONS + KITH_DISTANCES);
  return {.shifts = (flags & KITH_SHIFTS) != 0,
          .separations = (flags & KITH_SEPARATIONS) != 0,
          .distances = (flags & KITH_DISTANCES) != 0};
}

template SearchSets<float> sets_of(const Context&, const kith_points&, const kith_points*);
template SearchSets<double> sets_of(const Context&, const kith_points&, const kith_points*);
template SearchOptions options_of<float>(const Context&, const kith_search&, const kith_points&,
                                         const kith_points*);
template SearchOptions options_of<double>(const Context&, const kith_search&, const kith_points&,
                                          const kith_points*);

}  // namespace kith::capi
