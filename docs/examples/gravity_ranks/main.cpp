// Barnes-Hut gravity over MPI ranks, checked against the direct sum.
#include <chrono>
#include <iostream>
#include <kith/distributed.hpp>

#include "../gravity/barnes_hut.hpp"

namespace {

using namespace gravity;

/// Returns the number of other ranks' bodies that this rank needed.
std::size_t accelerate(kith::Context& context, const kith::Communicator& world,
                       kith::View<Body> bodies) {
  const Tree tree = tree_of(context, bodies);
  const auto clumps = clumps_of(context, tree, bodies);
  const auto opens = [clump = clumps.view()](const Tree::Node& node, const kith::Box<float>& box) {
    return is_too_near(clump[node.id()], kith::nearest_in(box, clump[node.id()].centre));
  };
  const auto targets = kith::member_points(bodies, &Body::position);
  const auto cuts = kith::exchange_cuts(context, world, tree, clumps, bodies, targets, opens);

  add_pulls(context, tree, bodies, tree, clumps, bodies);
  std::size_t received = 0;
  for (const auto& cut : cuts) {
    add_pulls(context, tree, bodies, cut.tree, cut.field, cut.objects.values());
    received += cut.tree.size();
  }
  return received;
}

/// The root mean square of the relative error, over some bodies of each rank.
float sampled_error(const kith::Communicator& world, const std::vector<Body>& bodies) {
  constexpr std::size_t rounds = 50;
  float total = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const Body& body : world.all_gather(bodies[round * bodies.size() / rounds])) {
      Vec part{};
      for (const Body& other : bodies) pull(part, body.position, other.position, other.mass);
      Vec direct{};
      for (const Vec& of_rank : world.all_gather(part)) direct = plus(direct, 1, of_rank);
      total += square(plus(body.acceleration, -1, direct)) / square(direct);
    }
  }
  return std::sqrt(total / static_cast<float>(rounds * world.size()));
}

}  // namespace

int main(int argc, char** argv) {
  const long count = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 4000;
  if (count < 100 || argc > 2) {
    std::cerr << "usage: example-gravity_ranks [POINTS], with at least 100 points for each rank\n";
    return 2;
  }
  const kith::MpiSession session;
  const kith::Communicator world;
  kith::Context context({.device = world.device()});

  std::vector<Body> drawn = plummer_sphere(count, 1 + world.rank());
  for (Body& body : drawn) body.mass /= static_cast<float>(world.size());
  auto bodies = kith::upload(context, drawn);

  kith::Partition partition(world);
  std::size_t received = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step <= steps; ++step) {
    if (step > 0) advance(context, bodies.view(), step - 1);
    const auto migration = partition.balance(context, kith::member_points(bodies, &Body::position));
    bodies = migration.apply(context, bodies);
    received = accelerate(context, world, bodies.view());
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  const float error = sampled_error(world, kith::download(bodies));
  if (world.rank() == 0)
    std::cout << world.size() << " ranks of " << count << " bodies: " << time.count() / (steps + 1)
              << " ms per step, " << received << " bodies sent to rank 0, force error " << error
              << " (allowed " << allowed_error << ")\n";
  return error <= allowed_error ? 0 : 1;
}
