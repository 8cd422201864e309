// Friends-of-friends groups and DBSCAN clusters, found without storing the pairs.
#pragma once

#include <optional>

#include "kith/buffer/memory/buffer.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith {

struct GroupOptions {
  /// Points at most this far apart are neighbours, exactly as under a search's cutoff. Required.
  std::optional<double> link = {};
  /// A point is a core if this many points are in range, counting itself and every periodic image.
  /// With 1 all points are cores, which is friends-of-friends.
  Index min_points = 1;
  std::optional<PeriodicCell> cell = {};
};

/// The label of noise: a point that is not a core and has no core for a neighbour.
inline constexpr Index no_group = ~Index{0};

struct Groups {
  /// For each point, the lowest member of its group, or `no_group`. In the context's memory.
  Buffer<Index> labels;
  /// The number of groups, those of one point included. Noise is in none.
  Index count = 0;
  Index noise = 0;
};

namespace detail {

struct GroupTally {
  Index groups = 0;
  Index noise = 0;

  KITH_INLINE GroupTally operator+(const GroupTally& other) const {
    return {groups + other.groups, noise + other.noise};
  }
};

/// Room for each point's label in the context's memory. `first_number` is added to every label.
struct LabelArray {
  Index* values;
  Index first_number = 0;
};

template <class Real>
KITH_API GroupTally label_groups(Context& context, const PointsView<Real>& points,
                                 const GroupOptions& options, LabelArray labels);

}  // namespace detail

/// Cores that are neighbours share a group. Any other point joins the group of its lowest-numbered
/// core neighbour. Throws std::invalid_argument for bad input, and OutOfMemory for a job that
/// cannot fit.
template <PointSet Points>
  requires Precision<RealOf<Points>>
[[nodiscard]] Groups find_groups(Context& context, const Points& points,
                                 const GroupOptions& options) {
  const auto view = view_points(points);
  Buffer<Index> labels(context, view.size());
  const detail::GroupTally tally = detail::label_groups(context, view, options, {labels.data()});
  return {std::move(labels), tally.groups, tally.noise};
}

}  // namespace kith
