// Spreads homes over a context's threads, and takes the count of `operate` calls where it is
// wanted.
#pragma once

#include <numeric>

#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/buffer/execution/host_fma.hpp"
#include "kith/buffer/memory/staged.hpp"
#include "kith/gridsearch/operators/scan.hpp"

namespace kith {

/// The search returns its count.
struct ReturnCount {};

/// The search adds its count to one counter, on the host or in the context's memory.
struct AddCountTo {
  View<Offset> counter;

  void check() const {
    if (counter.size() != 1)
      throw std::invalid_argument(
          describe("kith: 'counter' has ", counter.size(), " elements; it needs one"));
  }
};

struct IgnoreCount {};

template <class T>
concept CountDestination =
    std::same_as<T, ReturnCount> || std::same_as<T, AddCountTo> || std::same_as<T, IgnoreCount>;

namespace detail {

/// Called as `body(team, share)`, for a count.
template <class Body>
concept ShareBody = Portable<Body> && std::is_invocable_r_v<Offset, const Body&, SoloTeam, Share>;

/// Gives each team consecutive homes: one a thread on a GPU, unless there are very many.
struct HomeTiling {
  static constexpr TeamShape shape{};
  static constexpr Offset most_teams = 65536;

  Offset homes;
  Offset per_team = shape.threads * (homes / (shape.threads * most_teams) + 1);

  constexpr Index teams() const { return static_cast<Index>(divide_rounding_up(homes, per_team)); }
};

/// Each team stores its count in `per_team`, or adds it to `total`, or does neither.
template <ShareBody Body>
struct CountingKernel {
  Body body;
  Offset homes_per_team;
  Offset* per_team;
  Offset* total;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    const Offset first = team * homes_per_team;
    const Offset own =
        body(Team{}, Share{first + Team::rank(), Team::size, first + homes_per_team});
    if (per_team == nullptr && total == nullptr) return;
    const Offset count = team_reduce<Team>(own, Offset{0}, std::plus<Offset>{});
    if (Team::rank() != 0) return;
    if (per_team != nullptr) per_team[team] = count;
    if (total != nullptr) atomic_add(total, count);
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

template <ShareBody Body>
void launch_shares(Context& context, const HomeTiling& tiling, const CountingKernel<Body>& kernel) {
  if (!context.is_host()) {
    launch_teams<HomeTiling::shape>(context.device(), tiling.teams(), kernel);
    return;
  }
  for_each_on_host(context, tiling.teams(), 1, [&](std::size_t team) {
    with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
      const CountingKernel<Body> local = kernel;  // so that the operator's stores cannot alias it
      local(SoloTeam{}, static_cast<Index>(team));
    });
  });
}

/// Where the device can store to host memory, the count costs no launch and no copy of its own.
template <ShareBody Body>
Offset run_shares(Context& context, Offset homes, const Body& body, ReturnCount) {
  const HomeTiling tiling{homes};
  Buffer<Offset> counts(context.writes_host_memory() ? context.host_pool() : context.pool(),
                        tiling.teams());
  launch_shares<Body>(context, tiling, {body, tiling.per_team, counts.data(), nullptr});
  if (!context.writes_host_memory()) {
    Buffer<Offset> on_host(context.host_pool(), counts.size());
    transfer(counts, on_host);
    counts = std::move(on_host);
  }
  return std::reduce(counts.view().begin(), counts.view().end());
}

template <ShareBody Body>
void run_shares(Context& context, Offset homes, const Body& body, const AddCountTo& destination) {
  destination.check();
  const HomeTiling tiling{homes};
  const auto counter = stage_in_out(context, destination.counter, "counter");
  launch_shares<Body>(context, tiling, {body, tiling.per_team, nullptr, counter.data()});
  counter.write_back();
}

template <ShareBody Body>
void run_shares(Context& context, Offset homes, const Body& body, IgnoreCount) {
  const HomeTiling tiling{homes};
  launch_shares<Body>(context, tiling, {body, tiling.per_team, nullptr, nullptr});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
