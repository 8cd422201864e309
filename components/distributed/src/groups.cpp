// Each rank groups its own points with their ghosts, into pieces. A point and its ghosts then pass
// the lowest id of their pieces to each other, until no piece learns a lower one.
#include "ghosts.hpp"
#include "kith/buffer/algorithms/compact.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/execution/atomics.hpp"
#include "kith/distributed/searches.hpp"
#include "kith/pairs/cutoff.hpp"

namespace kith::detail {
namespace {

/// Gives each of `others` the piece of its core neighbour of lowest id, if it has one.
void attach_borders(Context& context, const NeighbourList& near_cores, const Buffer<Index>& others,
                    const Buffer<Index>& cores, const Buffer<GlobalId>& ids,
                    Buffer<Index>& pieces) {
  for_each(context, near_cores.size(),
           [rows = near_cores.view(), other = others.data(), core = cores.data(), id = ids.data(),
            piece = pieces.data()](Index k) {
             Index lowest = no_group;
             for (const Index j : rows[k])
               if (lowest == no_group || id[core[j]] < id[lowest]) lowest = core[j];
             if (lowest != no_group) piece[other[k]] = piece[lowest];
           });
}

Buffer<Index> where_core_is(Context& context, View<const Index> neighbours, Index min_points,
                            bool wanted) {
  return indices_where(context, neighbours.size(),
                       [=](Index i) { return (neighbours[i] >= min_points - 1) == wanted; });
}

/// For each point with ghosts, the number of its piece, which is below theirs. Noise has
/// `no_group`, and so do ghosts that are not cores.
template <Precision Real>
Buffer<Index> pieces_of(Context& context, const Halo& halo, const PointsView<Real>& own,
                        const Buffer<GlobalId>& ids, const GroupOptions& options) {
  const int dimensions = own.dimensions();
  const Buffer<Real> all = coordinates_with_ghosts(context, halo, own);
  const GroupOptions friends{.link = options.link, .cell = options.cell};
  const SearchOptions linked{.cutoff = options.link, .cell = options.cell};
  Buffer<Index> pieces;
  if (options.min_points <= 1) {
    halo.world().together(
        [&] { pieces = find_groups(context, points_in(all, dimensions), options).labels; });
    return pieces;
  }

  Buffer<Index> neighbours;
  halo.world().together([&] {
    SearchOptions of_owned = linked;
    of_owned.rows = IndexRange{0, halo.owned()};
    neighbours = count_neighbours(context, points_in(all, dimensions), of_owned).per_row;
  });
  halo.refresh(context, neighbours);
  halo.world().together([&] {
    const Buffer<Index> cores = where_core_is(context, neighbours.view(), options.min_points, true);
    const Buffer<Index> others =
        where_core_is(context, neighbours.view().slice(0, halo.owned()), options.min_points, false);
    const Buffer<Real> at_cores = chosen_points(context, all, dimensions, cores);
    const Buffer<Real> at_others = chosen_points(context, all, dimensions, others);
    pieces.reset(context, halo.size());
    fill(context, pieces, no_group);
    scatter(context, find_groups(context, points_in(at_cores, dimensions), friends).labels, cores,
            pieces);
    attach_borders(context,
                   find_neighbours(context, points_in(at_others, dimensions),
                                   points_in(at_cores, dimensions), linked),
                   others, cores, ids, pieces);
  });
  return pieces;
}

void read_labels(Context& context, View<const Index> pieces, const Buffer<GlobalId>& lowest,
                 Buffer<GlobalId>& labels) {
  labels.reset(context, pieces.size());
  for_each(context, pieces.size(),
           [pieces, in = lowest.data(), out = labels.data()](std::size_t k) {
             out[k] = pieces[k] == no_group ? no_global_group : in[pieces[k]];
           });
}

/// Lowers the label of each of `pieces` to the one offered, and sets `changes` if any falls.
void offer_labels(Context& context, View<const Index> pieces, const GlobalId* offered,
                  Buffer<GlobalId>& lowest, Buffer<Index>& changes) {
  for_each(context, pieces.size(),
           [pieces, offered, label = lowest.data(), changed = changes.data()](std::size_t k) {
             if (pieces[k] == no_group || atomic_load(label + pieces[k]) <= offered[k]) return;
             atomic_min(label + pieces[k], offered[k]);
             atomic_store(changed, 1);
           });
}

/// The lowest id in the group of each piece. A round costs only as much as the halo is large.
Buffer<GlobalId> lowest_ids(Context& context, const Halo& halo, const Buffer<Index>& pieces,
                            const Buffer<GlobalId>& ids) {
  const Shipment& shipment = halo.shipment();
  const View<const Index> of_ghosts = pieces.view().slice(halo.owned(), halo.ghosts());
  Buffer<Index> of_picks;
  Buffer<GlobalId> lowest;
  Buffer<Index> changes;
  halo.world().together([&] {
    of_picks = gather(context, pieces, shipment.picks());
    lowest.reset(context, halo.size());
    changes.reset(context, 1);
    fill(context, lowest, no_global_group);
    offer_labels(context, pieces.view(), ids.data(), lowest, changes);
  });

  Buffer<GlobalId> at_picks;
  Buffer<GlobalId> at_ghosts;
  for (bool changed = true; halo.world().any(changed);) {
    shipment.send_picked(context, sizeof(GlobalId), [&] {
      fill(context, changes, 0);
      read_labels(context, of_picks.view(), lowest, at_picks);
      at_ghosts.reset(context, of_ghosts.size());
      return Ends{bytes_of(at_picks), view_as<std::byte>(at_ghosts.view())};
    });
    // A border point's id reaches its core's rank only on the way back.
    shipment.send_back(context, sizeof(GlobalId), [&] {
      offer_labels(context, of_ghosts, at_ghosts.data(), lowest, changes);
      read_labels(context, of_ghosts, lowest, at_ghosts);
      return Ends{bytes_of(at_ghosts), view_as<std::byte>(at_picks.view())};
    });
    halo.world().together([&] {
      offer_labels(context, of_picks.view(), at_picks.data(), lowest, changes);
      changed = download(changes)[0] != 0;
    });
  }
  return lowest;
}

RankGroups label_points(Context& context, const Halo& halo, const Buffer<Index>& pieces,
                        const Buffer<GlobalId>& ids) {
  const Buffer<GlobalId> lowest = lowest_ids(context, halo, pieces, ids);
  RankGroups groups;
  // Groups are counted in the low half of a word, at their lowest members, and noise in the high.
  constexpr int half = 32;
  std::uint64_t both = 0;
  halo.world().together([&] {
    read_labels(context, pieces.view().slice(0, halo.owned()), lowest, groups.labels);
    both = transform_reduce(
        context, halo.owned(), std::uint64_t{0},
        [label = groups.labels.data(), id = ids.data()](std::size_t i) -> std::uint64_t {
          if (label[i] == no_global_group) return std::uint64_t{1} << half;
          return label[i] == id[i] ? 1 : 0;
        },
        std::plus<std::uint64_t>{});
  });
  std::array<std::uint64_t, 2> totals{static_cast<Index>(both), both >> half};
  halo.world().sum_each(totals);
  groups.count = totals[0];
  groups.noise = totals[1];
  return groups;
}

}  // namespace

template <class Real>
RankGroups groups_over(Context& context, const Communicator& world, const PointsView<Real>& points,
                       const GlobalIds& ids, const GroupOptions& options) {
  const View<const GlobalId> own_ids = checked_ids(world, ids, points.size());
  world.require_same("link and min_points", std::array{options.link.value_or(-1),
                                                       static_cast<double>(options.min_points)});
  world.together([&] {
    if (!options.link) throw std::invalid_argument("kith: link is not set");
    checked_cutoff<Real>(*options.link, "link");
  });
  const Halo halo(plan_ghosts(context, world, SearchSets<Real>{points},
                              {.cutoff = options.link, .cell = options.cell}));
  const Buffer<GlobalId> all_ids = halo.extend(context, own_ids);
  return label_points(context, halo, pieces_of(context, halo, points, all_ids, options), all_ids);
}

template RankGroups groups_over(Context&, const Communicator&, const PointsView<float>&,
                                const GlobalIds&, const GroupOptions&);
template RankGroups groups_over(Context&, const Communicator&, const PointsView<double>&,
                                const GlobalIds&, const GroupOptions&);

}  // namespace kith::detail
