// Choosing the points that each other rank needs.
#pragma once

#include "kith/distributed/halo.hpp"
#include "outline.hpp"

namespace kith::detail {

struct GhostRule {
  Frame frame;
  RadiusRule rule = RadiusRule::gather;
  double skin = 0;
  /// Of the precision that the search works in.
  double epsilon = 0;
  double least_normal = 0;
};

template <Precision Real>
GhostRule ghost_rule(const std::optional<PeriodicCell>& cell, int dimensions, RadiusRule rule,
                     double skin) {
  return {frame_of<Real>(cell, dimensions), rule, skin, std::numeric_limits<Real>::epsilon(),
          std::numeric_limits<Real>::min()};
}

/// Plans to send each other rank those of `points` that may be in range of its `homes`.
Shipment plan_ghosts(Context& context, const Communicator& world, const GhostRule& rule,
                     const Outline& homes, const Outline& points);

/// The same for sets and options as a caller gives them, which it checks.
template <Precision Real>
Shipment plan_ghosts(Context& context, const Communicator& world, const SearchSets<Real>& sets,
                     const HaloOptions& options);

/// Throws std::invalid_argument for an option that has no meaning over ranks.
void refuse_local_options(const SearchOptions& options);

/// The cutoff, or the largest for any types.
std::optional<double> longest_cutoff(const SearchOptions& options);

/// The caller's ids, once all ranks have checked that they have one for each point.
View<const GlobalId> checked_ids(const Communicator& world, const ArrayOption<GlobalId>& ids,
                                 Index points);

/// The points' coordinates side by side, with ghosts.
template <Precision Real>
Buffer<Real> coordinates_with_ghosts(Context& context, const Halo& halo,
                                     const PointsView<Real>& points) {
  Buffer<Real> own;
  halo.world().together([&] { own = coordinates_of(context, points); });
  return halo.extend(context, own, points.dimensions());
}

}  // namespace kith::detail
