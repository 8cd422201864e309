#include "outline.hpp"

#include "kith/distributed/trees.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith::detail {
namespace {

/// The squared diagonal that at most `count` of the boxes exceed.
double diagonal_of_rank(Context& context, View<const Box<double>> boxes, std::size_t count) {
  if (boxes.size() <= count) return 0;
  Buffer<double> diagonals(context, boxes.size());
  for_each(context, boxes.size(), [boxes, diagonal = diagonals.data()](std::size_t i) {
    diagonal[i] = squared_diagonal(boxes[i]);
  });
  sort_keys(context, diagonals);
  return download(diagonals.view().slice(boxes.size() - 1 - count, 1)).front();
}

}  // namespace

std::vector<Region> regions_below(Context& context, const FittedPlaceTree& fitted,
                                  const Buffer<bool>& opened, Index* region_of_point) {
  const auto top = cut(context, fitted.tree, opened);
  const Index count = top.tree.leaf_count();
  Buffer<Region> regions(context, count);
  for_each_team(context, count,
                [region_of_point, view = fitted.tree.view(), box = fitted.boxes.view(),
                 radius = fitted.largest_radii.view(), node = top.node_map.data() + (count - 1),
                 region = regions.data()]<TeamType Team>(Team, Index k) {
                  if (Team::rank() == 0) region[k] = {box[node[k]], radius[node[k]]};
                  if (region_of_point == nullptr) return;
                  const View<const Index> members = view.node(node[k]).objects();
                  for (std::size_t at = Team::rank(); at < members.size(); at += Team::size)
                    region_of_point[members[at]] = k;
                });
  return download(regions);
}

Outline outline_of(Context& context, Places places, Buffer<double> radii) {
  constexpr std::size_t parts = 64;
  constexpr std::size_t least_points = 16;
  Outline outline{std::move(places), std::move(radii)};
  const Buffer<Place>& points = outline.places.of_points;
  if (points.empty()) return outline;

  PlaceTree tree(context, points, {.reduction = 3});
  auto boxes = fitted_boxes(context, tree, points);
  auto largest = interaction_radii(context, tree, outline.radii);
  // The widest nodes are opened however few points they hold. A piece of the curve often ends in a
  // few points far from the rest, and a box round those would take in all that lies between.
  const double widest =
      diagonal_of_rank(context, boxes.values(), std::min(parts, points.size() / least_points));
  Buffer<bool> is_above(context, tree.node_count());
  for_each(context, tree.node_count(),
           [widest, most = std::max(least_points, points.size() / parts), view = tree.view(),
            box = boxes.view(), flag = is_above.data()](Index id) {
             flag[id] = view.node(id).objects().size() > most || squared_diagonal(box[id]) > widest;
           });
  const FittedPlaceTree& fitted = outline.fitted.emplace(
      FittedPlaceTree{std::move(tree), std::move(boxes), std::move(largest), std::move(is_above)});
  outline.region_of_point.reset(context, points.size());
  outline.regions = regions_below(context, fitted, fitted.is_above, outline.region_of_point.data());
  for (const Region& region : outline.regions)
    outline.whole = {merge(outline.whole.box, region.box),
                     std::max(outline.whole.radius, region.radius)};
  return outline;
}

Buffer<double> equal_radii(Context& context, std::size_t count, double radius) {
  Buffer<double> radii(context, count);
  fill(context, radii, radius);
  return radii;
}

template <class Real>
std::vector<Parcel> exchange_target_boxes(Context& context, const Communicator& world,
                                          const PointsView<Real>& targets) {
  std::vector<Parcel> parcels;
  world.together([&] {
    if (targets.size() == 0) return;
    Outline outline = outline_of(context, places_of(context, Frame{}, targets, "targets"),
                                 equal_radii(context, targets.size(), 0));
    outline.regions.insert(outline.regions.begin(), outline.whole);
    std::vector<Real> corners;  // exact, since in open space a place is the position
    for (const Region& region : outline.regions)
      for (const Place& corner : {region.box.low, region.box.high})
        for (const double coordinate : corner) corners.push_back(static_cast<Real>(coordinate));
    for (int rank = 0; rank < world.size(); ++rank)
      if (rank != world.rank()) parcels.push_back({rank, download(bytes_of(corners))});
  });
  return exchange_parcels(world, parcels);
}

template std::vector<Parcel> exchange_target_boxes(Context&, const Communicator&,
                                                   const PointsView<float>&);
template std::vector<Parcel> exchange_target_boxes(Context&, const Communicator&,
                                                   const PointsView<double>&);

}  // namespace kith::detail
