// The k-th nearest of any points is at least as far as the k-th nearest of all. So a search of a
// rank's own points gives each row a radius, and a search with the ghosts for those is final.
// A row that is short has no such radius, and asks for ghosts further and further away.
#include "ghosts.hpp"
#include "kith/buffer/algorithms/row_offsets.hpp"
#include "kith/distributed/searches.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith::detail {
namespace {

template <Portable T>
struct ColumnCopy {
  const T* from = nullptr;
  T* to = nullptr;

  ColumnCopy(Context& context, const std::optional<Buffer<T>>& found,
             std::optional<Buffer<T>>& kept, Offset entries) {
    if (!found) return;
    from = found->data();
    to = kept.emplace(context, entries).data();
  }

  KITH_INLINE void operator()(Offset from_entry, Offset to_entry) const {
    if (to != nullptr) to[to_entry] = from[from_entry];
  }
};

/// Row i of the result is row `rows[i]` of `found`, with each index j replaced by `names[j]`.
template <Precision Real>
NeighbourList renumbered(Context& context, const NeighbourList& found, const Buffer<Index>& rows,
                         const Buffer<Index>& names) {
  const auto count = static_cast<Index>(rows.size());
  Buffer<Index> lengths(context, count);
  for_each(context, count,
           [old = found.view(), row = rows.data(), length = lengths.data()](Index i) {
             length[i] = static_cast<Index>(old[row[i]].size());
           });
  auto [offsets, entries] = row_offsets(context, lengths.view());

  NeighbourList list;
  ListStorage& storage = list.storage();
  storage.kind = found.kind();
  storage.method = found.method();
  storage.rows.reset(context, std::move(offsets), entries);
  const ListColumns& from = found.storage().columns;
  ListColumns& to = storage.columns;
  constexpr std::size_t precision = std::same_as<Real, float> ? 0 : 1;
  const ColumnCopy<Shift> shifts(context, from.shifts, to.shifts, entries);
  const ColumnCopy<Real> distances(context, std::get<precision>(from.distances),
                                   std::get<precision>(to.distances), entries);
  const ColumnCopy<Vec3<Real>> separations(context, std::get<precision>(from.separations),
                                           std::get<precision>(to.separations), entries);
  auto* const pair = from.pair_array ? to.pair_array.emplace(context, entries).data() : nullptr;
  for_each(context, count,
           [=, old_start = found.offsets().data(), old_index = found.indices().data(),
            start = list.offsets().data(), index = storage.rows.values().data(), row = rows.data(),
            name = names.data()](Index i) {
             Offset old = old_start[row[i]];
             for (Offset at = start[i]; at < start[i + 1]; ++at, ++old) {
               index[at] = name[old_index[old]];
               if (pair != nullptr) pair[at] = {i, index[at]};
               shifts(old, at);
               distances(old, at);
               separations(old, at);
             }
           });
  return list;
}

/// Searches the points in order of id, so that ties go as they do in one process.
template <Precision Real>
RankList nearest_with_ghosts(Context& context, Halo halo, const SearchSets<Real>& sets,
                             View<const GlobalId> own_ids, const NearestOptions& options) {
  const int dimensions = sets.points.dimensions();
  Buffer<GlobalId> ids = halo.extend(context, own_ids);
  const Buffer<Real> coordinates = coordinates_with_ghosts(context, halo, sets.points);
  NeighbourList list;
  halo.world().together([&] {
    const Buffer<Index> order = argsort(context, ids);
    const Buffer<Real> sorted = chosen_points(context, coordinates, dimensions, order);
    const PointsView<Real> points = points_in(sorted, dimensions);
    Buffer<Index> rows(context, sets.queries.value_or(sets.points).size());
    for_each(context, sets.queries ? rows.size() : order.size(),
             [row = rows.view(), point = sets.queries ? nullptr : order.data()](std::size_t k) {
               const std::size_t i = point != nullptr ? point[k] : k;
               if (i < row.size()) row[i] = static_cast<Index>(k);
             });
    list = renumbered<Real>(context,
                            sets.queries ? nearest(context, *sets.queries, points, options)
                                         : nearest(context, points, options),
                            rows, order);
  });
  const Offset entries = halo.world().sum(list.entries());
  return {std::move(halo), std::move(ids), std::move(list), entries};
}

/// Gives short rows the radius `guess`, and returns whether there are any.
template <Precision Real>
bool radii_of_rows(Context& context, const NeighbourList& list, std::size_t k, double guess,
                   Buffer<double>& radii) {
  const auto rows = list.by_row(list.distances<Real>());
  radii.reset(context, list.size());
  for_each(context, list.size(), [=, radius = radii.data()](Index i) {
    if (rows[i].size() < k)
      radius[i] = guess;
    else
      radius[i] = k > 0 ? rows[i][k - 1] : 0;
  });
  return static_cast<double>(list.entries()) < static_cast<double>(k) * list.size();
}

/// The radii that short rows try in turn. The last is enough for any row.
std::vector<double> guesses_for(const Communicator& world, const Box<double>& own_bounds,
                                const std::optional<double>& within) {
  if (within) return {*within};
  Box<double> bounds = Box<double>::empty();
  for (const Box<double>& box : world.all_gather(own_bounds)) bounds = merge(bounds, box);
  double half_side = 0;
  for (int axis = 0; axis < 3; ++axis)
    half_side = std::max(half_side, bounds.high[axis] / 2 - bounds.low[axis] / 2);
  return {half_side / 256, half_side / 32, half_side / 4, std::numeric_limits<double>::max()};
}

}  // namespace

template <class Real>
RankList nearest_over(Context& context, const Communicator& world, const SearchSets<Real>& sets,
                      const GlobalIds& ids, const NearestOptions& options) {
  const View<const GlobalId> own_ids = checked_ids(world, ids, sets.points.size());
  world.require_same(
      "k, within, the cell, the use of queries and the points' precision and dimensions",
      terms_of(
          sets.points, options.cell,
          {static_cast<double>(options.k), options.within.value_or(-1), sets.queries ? 1.0 : 0.0}));
  NearestOptions trial = options;
  trial.contents = {.distances = true};
  const PointsView<Real> homes = sets.queries.value_or(sets.points);
  GhostRule rule;
  Outline points;  // empty without queries: `asking` is theirs, and gathering ignores its radii
  Outline asking;
  NeighbourList so_far;
  world.together([&] {
    so_far = sets.queries ? nearest(context, homes, sets.points, trial)
                          : nearest(context, sets.points, trial);
    rule = ghost_rule<Real>(options.cell, sets.points.dimensions(), RadiusRule::gather, 0);
    if (sets.queries)
      points = outline_of(context, places_of(context, rule.frame, sets.points, "points"),
                          equal_radii(context, sets.points.size(), 0));
    asking.places = places_of(context, rule.frame, homes, "queries");
  });

  const std::vector<double> guesses =
      guesses_for(world, merge(points.places.bounds, asking.places.bounds), options.within);
  for (std::size_t round = 0;; ++round) {
    bool has_short_rows = false;
    world.together([&] {
      Buffer<double> radii;
      has_short_rows = radii_of_rows<Real>(context, so_far, options.k, guesses[round], radii);
      so_far = {};
      asking = outline_of(context, std::move(asking.places), std::move(radii));
    });
    const bool is_final = !world.any(has_short_rows) || round + 1 == guesses.size();
    RankList found = nearest_with_ghosts(
        context, Halo(plan_ghosts(context, world, rule, asking, sets.queries ? points : asking)),
        sets, own_ids, is_final ? options : trial);
    if (is_final) return found;
    so_far = std::move(found.list);
  }
}

template RankList nearest_over(Context&, const Communicator&, const SearchSets<float>&,
                               const GlobalIds&, const NearestOptions&);
template RankList nearest_over(Context&, const Communicator&, const SearchSets<double>&,
                               const GlobalIds&, const NearestOptions&);

}  // namespace kith::detail
