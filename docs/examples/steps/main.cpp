#include <kith/neighbours.hpp>
#include <vector>

int main() {
  kith::Context context;
  std::vector<kith::Vec3<float>> points{{0.25, 0, 0}, {9.75, 0, 0}, {5, 5, 5}};
  const auto cell = kith::PeriodicCell::orthorhombic(10, 10, 10);

  kith::VerletList<float> list;
  kith::VerletOptions options{.search = {.cutoff = 1.0, .cell = cell}, .skin = 0.3};
  for (int step = 0; step < 4; ++step) {
    points[0][0] += 0.125F;
    list.update(context, points, options);
    const kith::Buffer<float> pull = kith::sum_over_neighbours(
        context, list, [](const kith::Pair<float>& pair) { return pair.separation[0]; });
    if (kith::download(pull)[1] != points[0][0] + 0.25F) return 1;
  }
  if (list.builds() != 2) return 1;

  const auto on_any_rank = [](bool due) { return due; };  // MPI_Allreduce with MPI_LOR
  if (on_any_rank(list.needs_rebuild(context, points, options)))
    list.rebuild(context, points, options);
  if (list.builds() != 2) return 1;

  std::vector<std::uint64_t> ids{70, 71, 72};
  options.history = true;
  options.ids = ids;
  kith::PairHistory<int> ages;
  const auto grow_older = [](const kith::Pair<float>&, int& age) { return ++age; };
  list.update(context, points, options);
  kith::for_each_pair(context, list, ages, grow_older);

  std::swap(points[0], points[2]);
  std::swap(ids[0], ids[2]);
  list.update(context, points, options);
  const auto sums = kith::sum_over_neighbours(context, list, ages, grow_older);  // 0 2 2
  return kith::download(sums) == std::vector{0, 2, 2} ? 0 : 1;
}
