#include <array>
#include <kith/neighbours.hpp>
#include <vector>

int main() {
  kith::Context context;
  const std::vector<std::array<float, 3>> atoms{{0.5, 1, 1}, {1.5, 1, 1}, {3.5, 1, 1}, {1.5, 2, 1}};
  const auto points = kith::upload(context, atoms);

  kith::NeighbourList list = kith::find_neighbours(context, points, {.cutoff = 1.0});
  kith::Buffer<kith::Index> highest(context, list.size());
  kith::for_each(context, list.size(), [rows = list.view(), out = highest.view()](kith::Index i) {
    out[i] = i;
    for (const kith::Index j : rows[i]) out[i] = j > out[i] ? j : out[i];
  });
  if (kith::download(highest) != std::vector<kith::Index>{1, 3, 2, 3}) return 1;

  const auto closest = kith::nearest(context, points, {.k = 2});
  const auto weights = kith::sum_over_neighbours(
      context, points, {.cutoff = 2.0},
      [](const kith::Pair<float>& pair) { return pair.squared_distance; });
  if (closest.entries() != 8 || kith::download(weights) != std::vector<float>{3, 6, 4, 3}) return 1;

  const kith::SearchOptions periodic{.cutoff = 1.0,
                                     .half = true,
                                     .cell = kith::PeriodicCell::orthorhombic(4, 4, 4),
                                     .contents = {.shifts = true, .distances = true}};
  kith::rebuild(context, list, points, periodic);
  const kith::NeighbourList on_host = kith::to_host(context, list);
  const auto shifts_of_first = on_host.by_row(on_host.shifts())[0];
  if (list.pairs() != 3 || shifts_of_first.size() != 2) return 1;

  const std::vector<float> radii{0.5, 0.5, 1.5, 0.25};
  const auto contacts = kith::find_neighbours(
      context, points, {.radii = kith::Radii{kith::RadiusRule::sum, radii}, .half = true});
  if (contacts.pairs() != 2) return 1;

  const auto unbonded = [](const kith::Pair<float>& pair) { return pair.i / 2 != pair.j / 2; };
  const auto filtered = kith::find_neighbours(context, points, {.cutoff = 1.0}, unbonded);
  if (filtered.pairs() != 1) return 1;

  const std::vector<kith::Index> starts{0, 2, 4};
  const std::vector cells{kith::PeriodicCell::orthorhombic(2, 9, 9),
                          kith::PeriodicCell::orthorhombic(9, 9, 9)};
  const auto batch = kith::find_neighbours(
      context, points, {.cutoff = 1.0, .systems = kith::Systems{starts, cells}});
  return batch.pairs() == 2 ? 0 : 1;
}
