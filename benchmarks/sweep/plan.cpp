// Which jobs run on which clouds and targets: one or two things varied at a time, round a million
// uniform points. Names are JOB/CLOUD/POINTS/FORM/TARGET. KITH_BENCH_FILES may name a folder of
// point files to add.
#include <algorithm>
#include <cstdlib>

#include "sweep/jobs.hpp"
#include "sweep/scenes.hpp"

namespace kith::benchmarks {
namespace {

using enum Operation;
using Jobs = std::vector<Job>;

constexpr std::size_t million = 1000000;
const Jobs main_jobs{{full, 50},    {full, 12},  {half, 50}, {count, 50},
                     {nearest, 15}, {groups, 1}, {build}};
const Jobs few_jobs{{full, 50}, {nearest, 15}, {groups, 1}, {build}};

/// What runs besides the devices. Each adds to the one before.
enum class Hosts {
  none,
  core,       // one thread
  nanoflann,  // and the peer
  all,        // and two threads (`two`), all of them (`host`), and one with AVX2 (`avx2`)
};

std::vector<Target> targets_of(Hosts hosts) {
  std::vector<Target> targets;
  for (const Target& target : every_target()) {
    const Hosts needs = target.name == "core" ? Hosts::core : Hosts::all;
    if (!target.options.device->is_host() || hosts >= needs) targets.push_back(target);
  }
  if (hosts != Hosts::all) return targets;
  targets.push_back({"two", {.device = Device::host(), .threads = 2}});
  if (available_simd().back() == Simd::avx512)
    targets.push_back({"avx2", {.device = Device::host(), .threads = 1, .simd = Simd::avx2}});
  return targets;
}

void add(const Cloud& cloud, const Jobs& jobs, Hosts hosts, Form form = Form::plain) {
  for (const Job job : jobs) {
    const std::string name = describe(job.name(), "/", cloud.name(), "/", name_of(form));
    for (const Target& target : targets_of(hosts))
      add_on(target, name, [=](benchmark::State& state, Context& context) {
        time_job(state, context, cloud, job, form);
      })->Iterations(1);
    if (hosts >= Hosts::nanoflann) add_nanoflann(name, cloud, job);
  }
}

/// The numbers of neighbours that `main_jobs` lacks.
void add_ladders(const Cloud& cloud, Hosts hosts) {
  for (const int neighbours : {2, 5, 25, 100, 500}) add(cloud, {{full, neighbours}}, hosts);
  for (const int k : {1, 4, 8, 32, 128, 256}) add(cloud, {{nearest, k}}, hosts);
  add(cloud, {{half, 12}, {half, 200}, {count, 12}, {count, 200}}, hosts);
  add(cloud, {{groups, 4}, {groups, 12}, {groups, 50}, {groups, 200}}, hosts);
  add(cloud, {{full, 200}, {nearest, 64}}, Hosts::nanoflann);
}

void add_standard(const Workload& workload) {
  const Cloud cloud = standard_cloud(workload);
  const bool is_uniform = workload.kind == clouds::Kind::uniform;
  const bool has_threads = is_uniform || workload.kind == clouds::Kind::plummer;
  if (cloud.points <= million)
    add(cloud, main_jobs, has_threads ? Hosts::all : Hosts::nanoflann);
  else
    add(cloud, main_jobs, is_uniform ? Hosts::core : Hosts::none);
  if (!is_uniform) return;
  for (const Form form : {Form::twice, Form::periodic})
    add(cloud, main_jobs, cloud.points <= million ? Hosts::core : Hosts::none, form);
  if (cloud.points == million / 10) add_ladders(cloud, Hosts::core);
  if (cloud.points == million) add_ladders(cloud, Hosts::none);
}

void add_other_clouds(std::size_t points) {
  const Hosts core = points > million ? Hosts::none : Hosts::core;
  const Hosts peer = points > million ? Hosts::none : Hosts::nanoflann;
  add(sorted(standard_cloud({clouds::Kind::uniform, points})), main_jobs, core);
  add(shuffled(standard_cloud({clouds::Kind::packing, points})), main_jobs, core);
  add(square_cloud(points), main_jobs, core);
  add(square_cloud(points), few_jobs, core, Form::periodic);
  for (const Cloud& cloud : {drawn_cloud("channel", points, clouds::channel),
                             drawn_cloud("haloes", points, clouds::haloes),
                             drawn_cloud("terrain", points, clouds::terrain),
                             drawn_cloud("filament", points, clouds::filament)}) {
    add(cloud, few_jobs, peer);
    add(cloud, {{full, 12}, {half, 50}, {count, 50}}, core);
  }
}

}  // namespace

void add_benchmarks() {
  for (const std::size_t bytes : {4, 1 << 28})
    for (const Target& target : targets_of(Hosts::all))
      add_on(target, describe("copy/bytes/", bytes, "/plain"),
             [=](benchmark::State& state, Context& context) { time_copy(state, context, bytes); })
          ->Iterations(1);
  for (const Workload& workload : standard_workloads()) add_standard(workload);
  for (const std::size_t points : {million, 10 * million}) add_other_clouds(points);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  if (const char* const folder = std::getenv("KITH_BENCH_FILES"))
    for (const Cloud& cloud : file_clouds(folder)) add(cloud, few_jobs, Hosts::nanoflann);
  add(standard_cloud({clouds::Kind::uniform, 100 * million}), main_jobs, Hosts::none);
}

}  // namespace kith::benchmarks
