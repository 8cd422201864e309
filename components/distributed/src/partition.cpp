#include "kith/distributed/partition.hpp"

#include "kith/buffer/algorithms/copy.hpp"
#include "kith/buffer/algorithms/min_max.hpp"
#include "kith/buffer/algorithms/prefix_sums.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/morton/spatial_order.hpp"
#include "space.hpp"
#include "splitters.hpp"

namespace kith::detail {
namespace {

template <Precision Weight>
Buffer<double> widened(Context& context, View<const Weight> weights) {
  return in_double(context, stage_input(context, weights, "weights").data(), weights.size());
}

Buffer<double> checked_weights(Context& context, const ArrayOption<float, double>& option,
                               Index points) {
  Buffer<double> weights = option.get<float>() != nullptr ? widened(context, *option.get<float>())
                                                          : widened(context, *option.get<double>());
  check_per_point("weights", weights.size(), points);
  const auto bad = find_first(context, points, [weight = weights.data()](std::size_t i) {
    const bool is_good = weight[i] >= 0 && weight[i] <= std::numeric_limits<double>::max();
    return !is_good;
  });
  if (bad)
    throw std::invalid_argument(describe("kith: weights[", *bad, "] is ",
                                         download(weights.view().slice(*bad, 1))[0],
                                         "; it must be finite and not negative"));
  return weights;
}

struct Census {
  Box<double> bounds = Box<double>::empty();
  double heaviest = 0;
  std::uint64_t points = 0;
};

Census census_of(Context& context, const Communicator& world, const Buffer<Place>& places,
                 const Buffer<double>& weights) {
  Census own{.points = places.size()};
  world.together([&] {
    if (!places.empty()) own.bounds = bounds_of(context, view_points(places));
    if (!weights.empty()) own.heaviest = min_max(context, weights).max;
  });
  Census all;
  for (const Census& rank : world.all_gather(own))
    all = {merge(all.bounds, rank.bounds), std::max(all.heaviest, rank.heaviest),
           all.points + rank.points};
  return all;
}

/// Every point has a load of at least 1, so that a load marks one place among them.
Buffer<std::uint64_t> loads_along(Context& context, const Buffer<Index>& order,
                                  const Buffer<double>& weights, const Census& census) {
  Buffer<std::uint64_t> loads(context, order.size() + 1);
  fill(context, loads, 1);
  if (census.heaviest > 0)
    for_each(context, weights.size(),
             [load = loads.data(), point = order.data(), weight = weights.data(),
              heaviest = census.heaviest,
              most = 0x1p62 / static_cast<double>(census.points)](std::size_t k) {
               load[k] += static_cast<std::uint64_t>(weight[point[k]] / heaviest * most);
             });
  exclusive_scan(context, loads, loads);
  return loads;
}

SortedKeys<std::uint64_t> along_curve(Context& context, const Buffer<Place>& places,
                                      const Box<double>& box) {
  Buffer<std::uint64_t> codes(context, places.size());
  encode_points(context, kith::Lattice<std::uint64_t, double>(box), places, codes);
  return sorted_with_order(context, codes);
}

Migration migration_by(const Communicator& world, Curve curve, const std::vector<Index>& cuts) {
  const auto points = static_cast<Index>(curve.sorted.order.size());
  std::vector<Leg> legs;
  for (int rank = 0; rank < world.size(); ++rank)
    add_leg(legs, rank, (rank + 1 < world.size() ? cuts[rank] : points) - length_of(legs));
  return Migration(Shipment(world, points, std::move(curve.sorted.order), std::move(legs)));
}

template <Precision Real>
Buffer<Place> places_in_cell(Context& context, const PointsView<Real>& points,
                             const std::optional<PeriodicCell>& cell) {
  return places_of(context, frame_of<Real>(cell, points.dimensions()), points, "points").of_points;
}

}  // namespace
}  // namespace kith::detail

namespace kith {

template <class Real>
Migration Partition::balance_points(Context& context, const PointsView<Real>& points,
                                    const ArrayOption<float, double>& weights) {
  const double tolerance = options_.tolerance;
  world_.require_same(
      "the tolerance, the cell, the use of weights and the points' precision and dimensions",
      detail::terms_of(points, options_.cell, {tolerance, weights.is_set() ? 1.0 : 0.0}));
  if (!(tolerance >= 0))
    throw std::invalid_argument(
        describe("kith: tolerance is ", tolerance, "; it cannot be negative or NaN"));
  Buffer<detail::Place> places;
  Buffer<double> checked;
  world_.together([&] {
    places = detail::places_in_cell(context, points, options_.cell);
    if (weights.is_set()) checked = detail::checked_weights(context, weights, points.size());
  });
  const detail::Census census = detail::census_of(context, world_, places, checked);

  detail::Curve curve;
  const auto follow_curve_in = [&](const Box<double>& box) {
    world_.together([&] {
      curve.sorted = detail::along_curve(context, places, box);
      curve.load_before = detail::loads_along(context, curve.sorted.order, checked, census);
    });
  };
  if (boundaries_) {
    follow_curve_in(boundaries_->box);
    const std::vector<Index> cuts = cuts_at(context, world_, curve, boundaries_->codes);
    if (is_balanced(context, world_, curve, cuts, tolerance))
      return detail::migration_by(world_, std::move(curve), cuts);
  }
  const Box<double> box = cube_around(census.bounds);
  follow_curve_in(box);
  detail::Splitters splitters = find_splitters(context, world_, curve, tolerance);
  Migration migration = detail::migration_by(world_, std::move(curve), splitters.cuts);
  boundaries_ = {box, std::move(splitters.codes)};
  return migration;
}

template <class Real>
Migration Partition::assign_points(Context& context, const PointsView<Real>& points) const {
  if (!boundaries_) throw std::logic_error("kith: the partition has no boundaries before balance");
  detail::Curve curve;
  world_.together([&] {
    curve.sorted = detail::along_curve(
        context, detail::places_in_cell(context, points, options_.cell), boundaries_->box);
  });
  const std::vector<Index> cuts = cuts_at(context, world_, curve, boundaries_->codes);
  return detail::migration_by(world_, std::move(curve), cuts);
}

template Migration Partition::balance_points(Context&, const PointsView<float>&,
                                             const ArrayOption<float, double>&);
template Migration Partition::balance_points(Context&, const PointsView<double>&,
                                             const ArrayOption<float, double>&);
template Migration Partition::assign_points(Context&, const PointsView<float>&) const;
template Migration Partition::assign_points(Context&, const PointsView<double>&) const;

}  // namespace kith
