// mpirun -n P bench-distributed time|traffic [POINTS_PER_RANK [host|device]]
//
// `time` compares a halo refresh and a list with P lists of the same owned points, made at once and
// without ghosts. `traffic` counts what a rank sends, on the first 2, 4, 8 ... ranks.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <kith/distributed.hpp>

#include "clouds.hpp"
#include "support/median.hpp"

namespace {

using kith::benchmarks::median;
using Position = kith::Vec3<float>;
constexpr double neighbours = 50;

struct Workload {
  const char* name;
  clouds::Kind kind;
  std::optional<kith::PeriodicCell> cell = {};
};

const std::array workloads{
    Workload{"periodic", clouds::Kind::uniform, kith::PeriodicCell::orthorhombic(1, 1, 1)},
    Workload{"uniform", clouds::Kind::uniform}, Workload{"plummer", clouds::Kind::plummer},
    Workload{"surface", clouds::Kind::surface}};

struct Domain {
  kith::Buffer<Position> points;
  kith::HaloOptions range;
};

Domain domain_of(kith::Context& context, const kith::Communicator& world, const Workload& workload,
                 std::size_t count) {
  const auto drawn = clouds::make<float>(workload.kind, count, 1 + world.rank());
  const kith::View points(reinterpret_cast<const Position*>(drawn.data()), count);
  kith::Partition partition(world, {.cell = workload.cell});
  Domain domain{partition.balance(context, points).apply(context, points),
                {.cutoff = clouds::radius_for(workload.kind, count * world.size(), neighbours),
                 .cell = workload.cell}};
  // As in a run that has settled, the points then lie in one piece along the curve.
  domain.points = partition.balance(context, domain.points).apply(context, domain.points);
  return domain;
}

struct Cost {
  double wall_ms;
  double cpu_ms;
};

/// The time of the slowest rank.
Cost cost_of(const kith::Communicator& world, const std::function<void()>& job) {
  world.together([] {});
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  job();
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
  Cost most{wall.count(), 1e3 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
  for (const Cost& cost : world.all_gather(most))
    most = {std::max(most.wall_ms, cost.wall_ms), std::max(most.cpu_ms, cost.cpu_ms)};
  return most;
}

void compare_times(kith::Context& context, const kith::Communicator& world,
                   const Workload& workload, std::size_t count) {
  constexpr int runs = 7;
  const Domain domain = domain_of(context, world, workload, count);
  std::optional<kith::Halo> halo;
  const Cost plan =
      cost_of(world, [&] { halo.emplace(context, world, domain.points, domain.range); });
  auto all = halo->extend(context, domain.points);
  const kith::SearchOptions options{.cutoff = domain.range.cutoff, .cell = workload.cell};
  kith::NeighbourList list;
  std::vector<Cost> alone;
  std::vector<Cost> joined;
  for (int run = 0; run < runs; ++run) {
    joined.push_back(cost_of(world, [&] {
      halo->refresh(context, all);
      rebuild(context, list, *halo, all, options);
    }));
    alone.push_back(cost_of(world, [&] { rebuild(context, list, domain.points, options); }));
  }
  const kith::Index ghosts = std::ranges::max(world.all_gather(halo->ghosts()));
  if (world.rank() != 0) return;
  const double with_halo = median(joined, &Cost::wall_ms);
  const double without = median(alone, &Cost::wall_ms);
  std::cout << std::fixed << std::setprecision(2) << workload.name << ": alone " << without
            << " ms, refresh and list " << with_halo << " ms, ratio " << with_halo / without
            << " (by CPU time " << median(joined, &Cost::cpu_ms) / median(alone, &Cost::cpu_ms)
            << "); plan " << plan.wall_ms << " ms, at most " << ghosts << " ghosts\n";
}

/// Prints the most that any rank has sent since the last call.
void print_traffic(const kith::Communicator& world, const char* job) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): gathering adds to the traffic
  const kith::Traffic sent = world.traffic();
  const auto most = [&](std::uint64_t own) { return std::ranges::max(world.all_gather(own)); };
  const std::array figures{most(sent.messages), most(sent.bytes), most(sent.collectives),
                           most(sent.collective_bytes)};
  if (world.rank() == 0)
    std::cout << world.size() << " ranks, " << job << ": " << figures[0] << " messages of "
              << figures[1] << " bytes, " << figures[2] << " collectives of " << figures[3]
              << " bytes\n";
  world.reset_traffic();
}

void count_traffic(kith::Context& context, const kith::Communicator& world, std::size_t count) {
  const Domain domain = domain_of(context, world, workloads[0], count);
  world.reset_traffic();
  const kith::Halo halo(context, world, domain.points, domain.range);
  print_traffic(world, "plan");
  auto all = halo.extend(context, domain.points);
  world.reset_traffic();
  halo.refresh(context, all);
  print_traffic(world, "refresh");
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  const long count = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 1'000'000;
  const bool on_device = argc > 3 && words[2] == "device";
  if (argc < 2 || argc > 4 || (words[0] != "time" && words[0] != "traffic") || count <= 0 ||
      (argc > 3 && !on_device && words[2] != "host")) {
    std::cerr << "usage: bench-distributed time|traffic [POINTS_PER_RANK [host|device]]\n";
    return 2;
  }
  const kith::MpiSession session;
  const kith::Communicator world;
  kith::Context context(
      {.device = on_device ? world.device() : kith::Device::host(), .threads = 1});
  if (world.rank() == 0)
    std::cout << world.size() << " ranks of " << count << " points on " << context.device().name()
              << (world.gpu_aware() ? "; MPI is" : "; MPI is not") << " GPU-aware\n";
  if (words[0] == "time") {
    for (const Workload& workload : workloads) compare_times(context, world, workload, count);
    return 0;
  }
  for (int ranks = 2; ranks <= world.size(); ranks *= 2) {
    MPI_Comm some = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, world.rank() < ranks ? 0 : MPI_UNDEFINED, 0, &some);
    if (some == MPI_COMM_NULL) continue;
    count_traffic(context, kith::Communicator(some), count);
    MPI_Comm_free(&some);
  }
}
