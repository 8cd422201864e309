// A periodic lattice of 12 x 12 x 12 points, searched over any number of ranks.
#include <iostream>
#include <kith/distributed.hpp>

namespace {

/// Every `ranks`-th site, which is far from a good decomposition.
std::vector<kith::Vec3<float>> some_sites(int rank, int ranks) {
  std::vector<kith::Vec3<float>> sites;
  for (int site = rank; site < 12 * 12 * 12; site += ranks) {
    const std::array at{site % 12, site / 12 % 12, site / 144};
    sites.push_back(
        {static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])});
  }
  return sites;
}

}  // namespace

int main() {
  const kith::MpiSession session;  // unless you start MPI yourself
  const kith::Communicator world;  // or give it an MPI_Comm
  kith::Context context({.device = world.device()});
  const auto cell = kith::PeriodicCell::orthorhombic(12, 12, 12);
  auto points = kith::upload(context, some_sites(world.rank(), world.size()));
  auto ids = kith::consecutive_ids(context, world, points.size());

  kith::Partition partition(world, {.cell = cell});
  const kith::Migration migration = partition.balance(context, points);
  points = migration.apply(context, points);
  ids = migration.apply(context, ids);

  const auto found =
      kith::find_neighbours(context, world, points, ids, {.cutoff = 1, .cell = cell});
  const auto closest = kith::nearest(context, world, points, ids, {.k = 6, .cell = cell});
  const auto groups = kith::find_groups(context, world, points, ids, {.link = 1, .cell = cell});

  const kith::Halo halo(context, world, points, {.cutoff = 1, .skin = 0.2, .cell = cell});
  auto all_points = halo.extend(context, points);  // owned, then ghosts
  const auto all_ids = halo.extend(context, ids);
  kith::NeighbourList list;
  kith::Buffer<int> contacts(context, halo.size());

  // Each step, while halo.covers(context, all_points):
  halo.refresh(context, all_points);
  kith::rebuild(context, list, halo, all_points,
                {.cutoff = 1, .half = true, .global_ids = all_ids, .cell = cell});
  kith::fill(context, contacts, 0);
  kith::for_each(context, halo.owned(), [rows = list.view(), sum = contacts.data()](kith::Index i) {
    for (const kith::Index j : rows[i]) {
      kith::atomic_add(sum + i, 1);
      kith::atomic_add(sum + j, 1);
    }
  });
  kith::send_to_owners(context, halo, contacts);  // now 6 for each owned point

  const auto [fewest, most] = kith::min_max(context, contacts.view().slice(0, halo.owned()));
  if (world.rank() == 0) std::cout << found.pairs << " pairs, " << groups.count << " group\n";
  const bool right = found.pairs == 5184 && closest.pairs == 10368 && groups.count == 1;
  return right && fewest == 6 && most == 6 ? 0 : 1;
}
