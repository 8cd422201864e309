#include <array>
#include <kith/buffer.hpp>
#include <kith/neighbours.hpp>
#include <vector>

int main() {
  kith::Context context;
  const std::vector<std::array<float, 2>> points{{0, 0}, {5, 0}, {1, 0}, {2, 0}, {9, 0}, {6, 0}};

  const kith::Groups friends = kith::find_groups(context, points, {.link = 1.0});
  const std::vector<kith::Index> labels = kith::download(friends.labels);  // 0 1 0 0 4 1
  const auto sizes = kith::histogram(context, friends.labels, 6);          // 3 2 0 0 1 0

  const kith::Groups clusters = kith::find_groups(
      context, points,
      {.link = 1.0, .min_points = 3, .cell = kith::PeriodicCell::rectangle(10, 10)});
  // One group, with the cores 0 and 2 and the border points 3 and 4. Points 1 and 5 are noise.

  constexpr kith::Index none = kith::no_group;
  const bool right =
      friends.count == 3 && labels == std::vector<kith::Index>{0, 1, 0, 0, 4, 1} &&
      kith::download(sizes) == std::vector<kith::Offset>{3, 2, 0, 0, 1, 0} && clusters.count == 1 &&
      kith::download(clusters.labels) == std::vector<kith::Index>{0, none, 0, 0, 0, none};
  return right ? 0 : 1;
}
