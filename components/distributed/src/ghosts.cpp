// The ranks share one box each. A rank then sends its regions to those whose boxes are in range,
// and they pick their points that are in range of any of these.
#include "ghosts.hpp"

#include <cmath>

#include "kith/buffer/algorithms/compact.hpp"

namespace kith::detail {
namespace {

struct RankSummary {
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

std::vector<Parcel> requests_for(const Outline& homes, const std::vector<RankSummary>& ranks,
                                 int own_rank, const RangeTest& in_range) {
  std::vector<Parcel> requests;
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    const Region& theirs = ranks[rank].points;
    if (rank == own_rank || theirs.is_empty() || !in_range(homes.whole, theirs)) continue;
    std::vector<Region> near = homes.regions;
    std::erase_if(near, [&](const Region& home) { return !in_range(home, theirs); });
    requests.push_back({rank, download(bytes_of(near))});
  }
  return requests;
}

Buffer<Index> points_for(Context& context, const Parcel& request, const Outline& points,
                         const RangeTest& in_range) {
  std::vector<Region> homes(request.bytes.size() / sizeof(Region));
  transfer(request.bytes, view_as<std::byte>(view_of(homes)));
  // For each of this rank's regions, those of the other's that its points are tested against.
  std::vector<Region> near;
  std::vector<Index> starts{0};
  for (const Region& region : points.regions) {
    for (const Region& home : homes)
      if (in_range(home, region)) near.push_back(home);
    starts.push_back(static_cast<Index>(near.size()));
  }
  if (near.empty()) return {};

  const auto staged_near = stage_input(context, near, "regions");
  const auto staged_starts = stage_input(context, starts, "regions");
  return indices_where(
      context, points.radii.size(),
      [in_range, home = staged_near.data(), start = staged_starts.data(),
       region_of = points.region_of_point.data(), place = points.places.of_points.data(),
       radius = points.radii.data()](Index i) {
        for (Index k = start[region_of[i]]; k < start[region_of[i] + 1]; ++k)
          if (in_range(home[k], Region{{place[i], place[i]}, radius[i]})) return true;
        return false;
      });
}

}  // namespace

Shipment plan_ghosts(Context& context, const Communicator& world, const GhostRule& rule,
                     const Outline& homes, const Outline& points) {
  const std::vector<RankSummary> ranks =
      world.all_gather(RankSummary{points.whole, merge(homes.places.bounds, points.places.bounds)});
  const RangeTest in_range = range_test(rule, ranks);
  const std::vector<Parcel> requests =
      exchange_parcels(world, requests_for(homes, ranks, world.rank(), in_range));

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
