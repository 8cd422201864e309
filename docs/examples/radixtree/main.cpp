#include <array>
#include <kith/radixtree.hpp>
#include <vector>

int main() {
  kith::Context context;
  std::vector<std::array<float, 3>> points{{0, 0, 0}, {1, 0, 0}, {3, 0, 0}, {7, 0, 0}};

  kith::Tree tree(context, points);
  const auto closest = kith::nearest(context, tree, {.k = 2, .contents = {.distances = true}});
  const auto in_range = kith::find_neighbours(context, tree, {.cutoff = 2.0});

  points[3][0] = 4;
  tree.refit(context, points);

  const std::vector<float> radii{0.5, 3, 0.5, 0.5};
  const kith::TreeSearch search(context, tree,
                                {.radii = kith::Radii{kith::RadiusRule::max, radii}});
  const auto degrees =
      kith::sum_over_neighbours(context, search, [](const kith::Pair<float>&) { return 1; });

  kith::Buffer<int> found(context, 2);
  kith::for_each(context, 2, [view = tree.view(), out = found.data()](int i) {
    const kith::Vec3<float> probe{3.5F * static_cast<float>(i), 0, 0};
    out[i] = 0;
    view.for_each_within({.centre = probe, .radius = 1},
                         [&](const kith::Pair<float>&) { ++out[i]; });

    std::array<kith::Neighbour<float>, 3> room{};
    if (const auto three = view.nearest({.centre = probe}, room))
      out[i] += 10 * static_cast<int>(three->back().index);
  });

  const auto boxes = kith::download(kith::node_boxes(context, tree));
  const bool right =
      kith::download(closest.distances<float>()) == std::vector<float>{1, 3, 1, 2, 2, 3, 4, 6} &&
      in_range.pairs() == 2 && kith::download(degrees) == std::vector{1, 3, 1, 1} &&
      kith::download(found) == std::vector{22, 12} &&
      boxes == std::vector<kith::Box<float>>{{{0, 0, 0}, {4, 0, 0}}};
  return right ? 0 : 1;
}
