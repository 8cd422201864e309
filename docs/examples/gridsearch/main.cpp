#include <array>
#include <kith/gridsearch.hpp>
#include <vector>

int main() {
  kith::Context context;
  const std::vector<kith::Vec3<float>> points{{0, 0, 0}, {0.5, 0, 0}, {1, 0, 0}, {5, 5, 5}};

  const kith::Grid grid(context, points, {.cutoff = 1.0});
  const kith::Buffer<float> density = kith::sum_over_neighbours(
      context, grid, [](const kith::Pair<float>& pair) { return 1 - pair.squared_distance; });
  if (kith::download(density) != std::vector<float>{0.75, 1.5, 0.75, 0}) return 1;

  const std::vector<kith::Vec3<float>> probes{{0.25, 0, 0}, {5, 5, 4.75}};
  const std::optional<kith::Grid<float>> probed =
      grid.with_queries(context, probes, {.cutoff = 0.5});
  if (!probed || probed->count(context).total != 3) return 1;

  auto forces = kith::upload(context, std::vector<kith::Vec3<float>>(points.size()));
  const kith::Grid half(context, points, {.cutoff = 1.0, .half = true});
  kith::for_each_pair(
      context, half,
      [force = forces.view()](kith::Index i, kith::Index j, kith::Vec3<float> to_j, float squared) {
        for (int axis = 0; axis < 3; ++axis) {
          kith::atomic_add(&force[i][axis], (squared - 1) * to_j[axis]);
          kith::atomic_add(&force[j][axis], (1 - squared) * to_j[axis]);
        }
      });
  return kith::download(forces)[0][0] == -0.375F ? 0 : 1;
}
