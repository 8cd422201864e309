#include "outline.hpp"

#include "kith/distributed/trees.hpp"

namespace kith::detail {

Outline outline_of(Context& context, Places places, Buffer<double> radii) {
  using PlaceTree = RadixTree<std::uint64_t, double>;
  constexpr std::size_t parts = 64;
  constexpr std::size_t least_points = 16;
  Outline outline{std::move(places), std::move(radii)};
  const Buffer<Place>& points = outline.places.of_points;
  if (points.empty()) return outline;

  const PlaceTree tree(context, points, {.reduction = 3});
  const auto boxes = fitted_boxes(context, tree, points);
  const auto largest = interaction_radii(context, tree, outline.radii);
  const auto top =
      cut_where(context, tree,
                [most = std::max(least_points, points.size() / parts)](
                    const PlaceTree::Node& node) { return node.objects().size() > most; });

  const Index count = top.tree.leaf_count();
  Buffer<Region> regions(context, count);
  outline.region_of_point.reset(context, points.size());
  for_each_team(context, count,
                [view = tree.view(), box = boxes.view(), radius = largest.view(),
                 node = top.node_map.data() + (count - 1), region = regions.data(),
                 region_of = outline.region_of_point.data()]<TeamType Team>(Team, Index k) {
                  if (Team::rank() == 0) region[k] = {box[node[k]], radius[node[k]]};
                  const View<const Index> members = view.node(node[k]).objects();
                  for (std::size_t at = Team::rank(); at < members.size(); at += Team::size)
                    region_of[members[at]] = k;
                });
  outline.regions = download(regions);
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
