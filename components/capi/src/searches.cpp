// The calls that fill a list.
#include "arguments.hpp"
#include "exclusions.hpp"
#include "kith/neighbours/find_neighbours.hpp"
#include "list.hpp"

namespace kith::capi {
namespace {

/// Returns `search()`, or `search(filter)` if there are exclusions.
template <Precision Real, class Search>
bool with_filter(const Context& context, const kith_exclusions* table, const SearchSets<Real>& sets,
                 const Search& search) {
  if (table == nullptr) return search();
  if (sets.queries) refuse("'exclusions' are pairs of points, so they do not go with queries");
  check_exclusions(context, *table, sets.points.size());
  return search(NotExcluded<Real>{table->offsets.data(), table->partners.data()});
}

template <Precision Real>
void find(Context& context, kith_list& list, const kith_points& points, const kith_points* queries,
          const kith_search& search) {
  const SearchSets<Real> sets = sets_of<Real>(context, points, queries);
  const SearchOptions options = options_of<Real>(context, search, points, queries);
  if (list.first_index == 1 && search.exclusions == nullptr && options.contents == ListContents{}) {
    list.replace<NeighbourList>(points.type, [&](NeighbourList& rows) {
      detail::with_search(context, sets, options, detail::Purpose::one_list,
                          [&](const auto& built) { built.build_indices_from_one(context, rows); });
      return true;
    });
    list.of_rows.stored_first_index = 1;
    return;
  }
  list.replace<NeighbourList>(points.type, [&](NeighbourList& rows) {
    return with_filter(context, search.exclusions, sets, [&](const auto&... filter) {
      rebuild(context, rows, sets, options, filter...);
      return true;
    });
  });
}

template <Precision Real>
bool update(Context& context, kith_list& list, const kith_points& points, const kith_search& search,
            double skin, int when) {
  const SearchSets<Real> sets = sets_of<Real>(context, points, nullptr);
  const VerletOptions options{options_of<Real>(context, search, points, nullptr), skin};
  const std::uint64_t exclusions = search.exclusions != nullptr ? search.exclusions->serial : 0;
  const bool is_void = exclusions != list.exclusions;
  if (when == KITH_ONLY_ASK) {
    auto* const held = std::get_if<VerletList<Real>>(&list.content);
    list.is_due = held == nullptr || is_void || held->needs_rebuild(context, sets.points, options);
    list.of_step = {};
    return list.is_due;
  }
  const bool rebuilt = list.replace<VerletList<Real>>(points.type, [&](VerletList<Real>& rows) {
    return with_filter(context, search.exclusions, sets, [&](const auto&... filter) {
      if (when == KITH_REBUILD_IF_NEEDED && !is_void)
        return rows.update(context, sets.points, options, filter...);
      rows.rebuild(context, sets.points, options, filter...);
      return true;
    });
  });
  list.exclusions = exclusions;
  return rebuilt;
}

template <Precision Real>
void find_nearest(Context& context, kith_list& list, const kith_points& points,
                  const kith_points* queries, const kith_nearest& given) {
  const SearchSets<Real> sets = sets_of<Real>(context, points, queries);
  NearestOptions options{.k = static_cast<std::size_t>(checked(given.k, "k", 0, INT64_MAX)),
                         .contents = contents_of(given.contents)};
  if (given.within != 0) options.within = given.within;
  const int first_index = options.contents == ListContents{} ? list.first_index : 0;
  list.replace<NeighbourList>(points.type, [&](NeighbourList& rows) {
    const Tree tree(context, sets.points, {.cell = cell_of(given.cell, points.dimensions)});
    rows = detail::find_nearest(context, tree, sets.queries, options, first_index);
    return true;
  });
  list.of_rows.stored_first_index = first_index;
}

}  // namespace
}  // namespace kith::capi

using namespace kith;
using namespace kith::capi;

kith_status kith_find_neighbours(kith_list* list, const kith_points* points,
                                 const kith_points* queries, const kith_search* search) {
  return with_list(__func__, list, [&](Context& context) {
    in_precision_of(points, [&]<Precision Real>() {
      find<Real>(context, *list, *points, queries, required(search, "search"));
    });
  });
}

kith_status kith_update_neighbours(kith_list* list, const kith_points* points,
                                   const kith_search* search, double skin, int when, int* rebuilt) {
  return with_list(__func__, list, [&](Context& context) {
    checked(when, "when", KITH_REBUILD_IF_NEEDED, KITH_ONLY_ASK);
    in_precision_of(points, [&]<Precision Real>() {
      const bool yes =
          update<Real>(context, *list, *points, required(search, "search"), skin, when);
      if (rebuilt != nullptr) *rebuilt = yes ? 1 : 0;
    });
  });
}

kith_status kith_find_nearest(kith_list* list, const kith_points* points,
                              const kith_points* queries, const kith_nearest* nearest) {
  return with_list(__func__, list, [&](Context& context) {
    in_precision_of(points, [&]<Precision Real>() {
      find_nearest<Real>(context, *list, *points, queries, required(nearest, "nearest"));
    });
  });
}
