// The ranks share two boxes each, and offer their regions to those whose boxes are in range. A rank
// answers with regions of its homes, about as fine as the offered ones near them. The others then
// pick their points that are in range of any of these.
#include "ghosts.hpp"

#include <cmath>

#include "kith/buffer/algorithms/compact.hpp"
#include "kith/buffer/memory/rows.hpp"

namespace kith::detail {
namespace {

struct RankSummary {
  Region homes;
  Region points;
  /// Of the positions as given.
  Box<double> bounds;
};

/// Passes every pair that a search can accept, whatever it rounds.
struct RangeTest {
  Frame frame;
  RadiusRule rule;
  double stretch;
  double slack;

  KITH_INLINE bool operator()(const Region& home, const Region& point) const {
    double cutoff = home.radius;
    if (rule == RadiusRule::max) cutoff = std::max(cutoff, point.radius);
    if (rule == RadiusRule::sum) cutoff += point.radius;
    const double reach = cutoff * stretch + slack;
    return frame.squared_gap(home.box, point.box) <= reach * reach;
  }
};

RangeTest range_test(const GhostRule& rule, const std::vector<RankSummary>& ranks) {
  const double error = 16 * rule.epsilon * (1 + rule.frame.skew);
  double slack = rule.skin * (1 + error) + 4 * std::sqrt(rule.least_normal);
  if (rule.frame.skew > 0) {
    // The separation of two images is rounded like the positions that it comes from.
    double furthest = 0;
    for (const RankSummary& rank : ranks)
      for (int axis = 0; axis < 3; ++axis)
        furthest = std::max({furthest, -rank.bounds.low[axis], rank.bounds.high[axis]});
    slack += 4 * error * furthest +
             16 * std::numeric_limits<double>::epsilon() * std::ranges::max(rule.frame.periods);
  }
  return {rule.frame, rule.rule, 1 + error, slack};
}

/// For each other rank, those of `regions` that are near it, if `whole` is.
template <std::predicate<Region, RankSummary> IsNear>
std::vector<Parcel> parcels_for(const Region& whole, const std::vector<Region>& regions,
                                const std::vector<RankSummary>& ranks, int own_rank,
                                const IsNear& is_near) {
  std::vector<Parcel> parcels;
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    if (rank == own_rank || !is_near(whole, ranks[rank])) continue;
    std::vector<Region> near = regions;
    std::erase_if(near, [&](const Region& own) { return !is_near(own, ranks[rank]); });
    parcels.push_back({rank, download(bytes_of(near))});
  }
  return parcels;
}

std::vector<Region> regions_in(std::span<const Parcel> parcels) {
  std::vector<Region> regions;
  for (const Parcel& parcel : parcels) {
    const std::size_t first = regions.size();
    regions.resize(first + parcel.bytes.size() / sizeof(Region));
    transfer(parcel.bytes,
             view_as<std::byte>(view_of(regions).slice(first, regions.size() - first)));
  }
  return regions;
}

/// For each of an outline's regions, a row of the foreign ones that go with it.
template <std::predicate<Region, Region> Matches>
Rows<Region> matches_of(Context& context, const Outline& outline, std::span<const Parcel> parcels,
                        const Matches& matches) {
  const std::vector<Region> foreign = regions_in(parcels);
  std::vector<Region> matched;
  std::vector<Offset> starts{0};
  for (const Region& own : outline.regions) {
    std::ranges::copy_if(foreign, std::back_inserter(matched),
                         [&](const Region& other) { return matches(own, other); });
    starts.push_back(matched.size());
  }
  return {upload(context, starts), upload(context, matched)};
}

/// Sparse homes have wide regions, which would draw in all of a crowd that lies between them.
std::vector<Region> regions_facing(Context& context, const Outline& homes,
                                   std::span<const Parcel> offers, const RangeTest& in_range) {
  const auto is_too_coarse = [in_range](const Region& home, const Region& offered) {
    const double fine = std::max(squared_diagonal(offered.box), home.radius * home.radius);
    return squared_diagonal(home.box) > 4 * fine && in_range(home, offered);
  };
  const Rows<Region> finer = matches_of(context, homes, offers, is_too_coarse);
  if (finer.entries() == 0 || !homes.fitted) return homes.regions;

  const FittedPlaceTree& fitted = *homes.fitted;
  Buffer<bool> opened(context, fitted.tree.node_count());
  for_each(
      context, fitted.tree.node_count(),
      [is_too_coarse, near = finer.view(), view = fitted.tree.view(), box = fitted.boxes.view(),
       radius = fitted.largest_radii.view(), is_above = fitted.is_above.data(),
       region_of = homes.region_of_point.data(), opens = opened.data()](Index id) {
        opens[id] = is_above[id];
        for (const Region& offered : near[region_of[view.node(id).objects()[0]]])
          if (is_too_coarse(Region{box[id], radius[id]}, offered)) opens[id] = true;
      });
  return regions_below(context, fitted, opened);
}

Buffer<Index> points_for(Context& context, const Parcel& request, const Outline& points,
                         const RangeTest& in_range) {
  const Rows<Region> homes =
      matches_of(context, points, {&request, 1},
                 [&](const Region& own, const Region& home) { return in_range(home, own); });
  if (homes.entries() == 0) return {};
  return indices_where(
      context, points.radii.size(),
      [in_range, near = homes.view(), region_of = points.region_of_point.data(),
       place = points.places.of_points.data(), radius = points.radii.data()](Index i) {
        const Region point{{place[i], place[i]}, radius[i]};
        return std::ranges::any_of(near[region_of[i]],
                                   [&](const Region& home) { return in_range(home, point); });
      });
}

}  // namespace

Shipment plan_ghosts(Context& context, const Communicator& world, const GhostRule& rule,
                     const Outline& homes, const Outline& points) {
  const std::vector<RankSummary> ranks = world.all_gather(
      RankSummary{homes.whole, points.whole, merge(homes.places.bounds, points.places.bounds)});
  const RangeTest in_range = range_test(rule, ranks);
  const auto meet = [&](const Region& home, const Region& point) {
    return !home.is_empty() && !point.is_empty() && in_range(home, point);
  };
  const std::vector<Parcel> offers =
      exchange_parcels(world, parcels_for(points.whole, points.regions, ranks, world.rank(),
                                          [&](const Region& own, const RankSummary& rank) {
                                            return meet(rank.homes, own);
                                          }));
  std::vector<Region> facing;
  world.together([&] { facing = regions_facing(context, homes, offers, in_range); });
  const std::vector<Parcel> requests =
      exchange_parcels(world, parcels_for(homes.whole, facing, ranks, world.rank(),
                                          [&](const Region& own, const RankSummary& rank) {
                                            return meet(own, rank.points);
                                          }));

  std::vector<Leg> legs;
  Buffer<Index> picks;
  world.together([&] {
    std::vector<Buffer<Index>> parts;
    for (const Parcel& request : requests) {
      Buffer<Index> part = points_for(context, request, points, in_range);
      add_leg(legs, request.rank, part.size());
      if (!part.empty()) parts.push_back(std::move(part));
    }
    picks.reset(context, length_of(legs));
    for (std::size_t k = 0; k < legs.size(); ++k)
      copy(context, parts[k], picks.view().slice(legs[k].first, legs[k].count));
  });
  return {world, static_cast<Index>(points.radii.size()), std::move(picks), std::move(legs)};
}

}  // namespace kith::detail
