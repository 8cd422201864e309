// A tour of the algorithms, the launch forms and views of the caller's memory.
#include <iostream>
#include <kith/buffer.hpp>
#include <vector>

namespace {

bool use_algorithms() {
  kith::Context context;  // the default device, else the host
  const auto sizes = kith::upload(context, std::vector{3, 0, 4, 1});

  kith::Buffer<int> starts(context, sizes.size());
  const int total = kith::exclusive_scan(context, sizes, starts);  // 8; starts is 0 3 3 7
  const auto filled = kith::compact(context, sizes, [](int size) { return size > 0; });
  const std::vector<int> on_host = kith::download(filled);  // 3 4 1

  std::cout << on_host.size() << " rows hold " << total << " entries\n";
  return total == 8 && on_host == std::vector{3, 4, 1} &&
         kith::equal(context, starts, std::vector{0, 3, 3, 7});
}

bool use_own_operator(kith::Context& context) {
  std::vector readings{0, 5, 0, 0, 2, 0};
  const auto latest = [](int earlier, int later) { return later != 0 ? later : earlier; };
  kith::inclusive_scan(context, readings, readings, 0, latest);  // 0 5 5 5 2 2
  return readings == std::vector{0, 5, 5, 5, 2, 2};
}

bool use_mapped_memory(kith::Context& context) {
  std::vector<float> weights(1000);
  float* const data = weights.data();
#ifdef KITH_OFFLOAD
#pragma omp target data map(tofrom : data[0 : 1000]) if (!context.is_host())
#endif
  {
    const kith::View<float> on_device = kith::mapped_view(context, kith::View(data, 1000));
    kith::fill(context, on_device, 0.5F);
  }
  return weights.back() == 0.5F;
}

bool use_kernels(kith::Context& context) {
  const auto speeds = kith::upload(context, std::vector{1.5F, -4.0F, 2.0F, 0.5F});
  auto fastest = kith::upload(context, std::vector{0.0F});
  kith::for_each(context, speeds.size(), [v = speeds.view(), top = fastest.data()](std::size_t i) {
    kith::atomic_max(top, v[i] < 0 ? -v[i] : v[i]);
  });

  kith::Buffer<kith::Index> slow(context, 2);  // how many of each half are at most 1
  const auto count_slow = [v = speeds.data(), out = slow.data()]<kith::TeamType Team>(
                              Team, kith::Index half) {
    kith::Index own = 0;
    for (kith::Index i = Team::rank(); i < 2; i += Team::size) own += v[2 * half + i] <= 1 ? 1 : 0;
    const kith::Index all = kith::team_reduce<Team>(own, kith::Index{0}, std::plus{});
    if (Team::rank() == 0) out[half] = all;
  };
  kith::for_each_team(context, 2, count_slow);

  return kith::download(fastest).front() == 4 && kith::sum(context, slow) == 2;
}

bool use_phases(kith::Context& context) {
  const kith::Index count = 1000;
  kith::Buffer<kith::Index> buffer(context, count);
  kith::Scan<kith::Index> scan(context, count);
  kith::Index* const value = buffer.data();
  kith::run_phases(
      context, kith::item_phase(count, [=](kith::Index i) { value[i] = 2 * i + 1; }),
      scan.phases([=](std::size_t i) { return value[i]; },
                  [=](std::size_t i, kith::Index before, kith::Index) { value[i] = before; }));
  return kith::download(buffer).back() == 999 * 999;
}

bool use_lanes(kith::Context& context) {
  std::vector<float> padded(100 + 64, 9.0F);  // a sweep may load past its end
  padded[7] = padded[42] = padded[77] = 0.25F;
  const auto values = kith::upload(context, padded);
  kith::Buffer<kith::Index> counts(context, 2);
  const auto count_small = [v = values.data(), out = counts.data()]<kith::LanesType Lanes>(
                               Lanes, kith::Index row) {
    kith::Index running = 0;
    Lanes::template sweep<false>(50 * row, 50 * row + 50, [&](std::size_t slots, auto inside) {
      const auto small = Lanes::at_most(Lanes::load(v, slots), Lanes::splat(1));
      Lanes::tally(running, Lanes::both(inside, small));
    });
    const kith::Index found = Lanes::total(running);
    if (Lanes::is_leader()) out[row] = found;
  };
  kith::for_each_group<float>(context, 2, count_small);
  return kith::download(counts) == std::vector<kith::Index>{2, 1};
}

}  // namespace

int main() {
  kith::Context context;
  const bool right = use_algorithms() && use_own_operator(context) && use_mapped_memory(context) &&
                     use_kernels(context) && use_phases(context) && use_lanes(context);
  return right ? 0 : 1;
}
