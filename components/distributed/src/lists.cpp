#include "ghosts.hpp"
#include "kith/distributed/searches.hpp"

namespace kith::detail {
namespace {

/// A rank's part of a search, as a search on one device.
template <Precision Real>
struct LocalSearch {
  Halo halo;
  Buffer<GlobalId> ids;
  Buffer<Real> coordinates;
  Buffer<Real> radii;
  Buffer<Index> types;
  SearchSets<Real> sets;
  SearchOptions options;
  /// Of the whole list.
  ListKind kind;
};

template <Precision Real>
LocalSearch<Real> localise(Context& context, const Communicator& world,
                           const SearchSets<Real>& sets, const GlobalIds& ids,
                           const SearchOptions& options) {
  const View<const GlobalId> own_ids = checked_ids(world, ids, sets.points.size());
  world.require_same("half and the use of types",
                     std::array{options.half ? 1.0 : 0.0, options.types ? 1.0 : 0.0});
  world.together([&] {
    refuse_local_options(options);
    if (options.global_ids.is_set())
      throw std::invalid_argument("kith: global_ids is set, but this search takes them as 'ids'");
    if (!options.types) return;
    const auto* const types = options.types->of_points.get<Index>();
    check_per_point("types.of_points", types != nullptr ? types->size() : 0, sets.points.size());
  });

  const bool gather = options.radii && options.radii->rule == RadiusRule::gather;
  const ListKind whole = sets.queries || gather ? ListKind::directed : ListKind::full;
  const HaloOptions range{longest_cutoff(options), options.radii, 0, options.cell};
  LocalSearch<Real> local{.halo = Halo(plan_ghosts(context, world, sets, range)),
                          .sets = sets,
                          .options = options,
                          .kind = options.half ? ListKind::half : whole};
  const Halo& halo = local.halo;
  local.ids = halo.extend(context, own_ids);
  local.coordinates = coordinates_with_ghosts(context, halo, sets.points);
  if (options.radii && !(gather && sets.queries)) {
    local.radii = halo.extend(context, *options.radii->of_points.get<Real>());
    local.options.radii->of_points = local.radii;
  }
  if (options.types) {
    const auto* const types = options.types->of_points.get<Index>();
    local.types = halo.extend(context, types != nullptr ? *types : View<const Index>{});
    local.options.types->of_points = local.types;
  }
  if (options.half) local.options.global_ids = local.ids;
  if (!sets.queries) local.options.rows = IndexRange{0, halo.owned()};
  world.together(
      [&] { local.sets.points = points_in(local.coordinates, sets.points.dimensions()); });
  return local;
}

}  // namespace

template <class Real>
RankList list_over(Context& context, const Communicator& world, const SearchSets<Real>& sets,
                   const GlobalIds& ids, const SearchOptions& options) {
  LocalSearch<Real> local = localise(context, world, sets, ids, options);
  NeighbourList list;
  world.together([&] { rebuild(context, list, local.sets, local.options); });
  const Offset pairs = pairs_in(local.kind, world.sum(list.entries()));
  return {std::move(local.halo), std::move(local.ids), std::move(list), pairs};
}

template <class Real>
RankCounts count_over(Context& context, const Communicator& world, const SearchSets<Real>& sets,
                      const GlobalIds& ids, const SearchOptions& options) {
  const LocalSearch<Real> local = localise(context, world, sets, ids, options);
  NeighbourCounts counts{};
  world.together([&] { counts = count_neighbours(context, local.sets, local.options); });
  counts.per_row.truncate(sets.queries.value_or(sets.points).size());
  return {std::move(counts.per_row), pairs_in(local.kind, world.sum(counts.total)), counts.method};
}

template RankList list_over(Context&, const Communicator&, const SearchSets<float>&,
                            const GlobalIds&, const SearchOptions&);
template RankList list_over(Context&, const Communicator&, const SearchSets<double>&,
                            const GlobalIds&, const SearchOptions&);
template RankCounts count_over(Context&, const Communicator&, const SearchSets<float>&,
                               const GlobalIds&, const SearchOptions&);
template RankCounts count_over(Context&, const Communicator&, const SearchSets<double>&,
                               const GlobalIds&, const SearchOptions&);

}  // namespace kith::detail
