// Launch form: one call per group of lanes, which is part of a warp on a GPU, a SIMD register on
// the host and one lane on any other device.
#pragma once

#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/execution/host_launch.hpp"
#include "kith/buffer/execution/simd_lanes.hpp"

namespace kith {

/// Called as `body(lanes, number)`, for any LanesType. A body with a type `Scratch` also gets an
/// uninitialised one for each group, which on a GPU is in shared memory.
template <class Body>
concept GroupBody = Portable<Body> && std::copy_constructible<Body>;

/// How groups are laid out on a GPU.
struct GroupShape {
  Index width = 32;  // lanes in a group, at most a warp
  TeamShape team = {.threads = 128};
};

namespace detail {

/// Runs a group that is the `place`-th of `per_team` in its team.
template <LanesType Lanes, TeamType Team = SoloTeam, Index per_team = 1, GroupBody Body>
KITH_INLINE void run_group(const Body& body, Index group, [[maybe_unused]] Index place = 0) {
  if constexpr (requires { typename Body::Scratch; }) {
    struct Scratches {
      std::array<typename Body::Scratch, per_team> of_group;
    };
    typename Team::template Shared<Scratches> scratches;
    body(Lanes{}, group, scratches->of_group[place]);
  } else {
    body(Lanes{}, group);
  }
}

template <Precision Real, GroupShape shape, GroupBody Body>
struct GroupKernel {
  static constexpr Index per_team = shape.team.threads / shape.width;
  Index count;
  Body body;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    if constexpr (Team::size == 1) {
      for (Index group = team * per_team; group < count && group / per_team == team; ++group)
        run_group<OneLane<Real>>(body, group);
    } else {
      using Lanes = WarpLanes<Real, typename Team::Warp, shape.width>;
      const Index place = Team::rank() / shape.width;
      const Index group = team * per_team + place;
      if (group < count) run_group<Lanes, Team, per_team>(body, group, place);
    }
  }
};

/// Few enough groups that threads share uneven work, and enough that handing them out is free.
inline constexpr std::size_t host_group_grain = 64;

template <LanesType Lanes, GroupBody Body>
KITH_INLINE void run_groups(const void* closure, std::size_t first, std::size_t last) {
  const Body body = *static_cast<const Body*>(closure);
  for (std::size_t group = first; group < last; ++group)
    run_group<Lanes>(body, static_cast<Index>(group));
}

/// `run` is `run_groups` at one SIMD level, in the precision `Body::Real`. A component defines it
/// in a file that is compiled once per level, with KITH_COMPILE_GROUPS.
template <Simd level, GroupBody Body>
struct CompiledGroups {
  static void run(const void* closure, std::size_t first, std::size_t last);
};

#define KITH_COMPILE_GROUPS(...)                                                       \
  template <>                                                                          \
  void kith::detail::CompiledGroups<kith::compiled_simd, __VA_ARGS__>::run(            \
      const void* closure, std::size_t first, std::size_t last) {                      \
    run_groups<kith::HostLanes<__VA_ARGS__::Real>, __VA_ARGS__>(closure, first, last); \
  }

/// Runs groups of a body on the host at `level`, whatever the level of this file.
template <GroupBody Body>
RangeFunction compiled_groups(Simd level) {
#if defined(__x86_64__)
  if (level == Simd::avx2) return &CompiledGroups<Simd::avx2, Body>::run;
  if (level == Simd::avx512) return &CompiledGroups<Simd::avx512, Body>::run;
#else
  if (level != Simd::none) return &run_groups<HostLanes<typename Body::Real>, Body>;
#endif
  return &run_groups<OneLane<typename Body::Real>, Body>;
}

inline namespace KITH_OFFLOAD_NAMESPACE {

template <Precision Real, GroupShape shape, GroupBody Body>
void for_each_device_group(const Context& context, Index count, const Body& body) {
  using Kernel = GroupKernel<Real, shape, Body>;
  launch_teams<shape.team>(context.device(), divide_rounding_up(count, Kernel::per_team),
                           Kernel{count, body});
}

/// Runs groups of a body whose host code a component has compiled with KITH_COMPILE_GROUPS.
template <GroupShape shape = GroupShape{}, GroupBody Body>
void run_compiled_groups(const Context& context, Index count, const Body& body) {
  if (context.is_host())
    run_ranges(context.threads(), count, host_group_grain, compiled_groups<Body>(context.simd()),
               &body);
  else
    for_each_device_group<typename Body::Real, shape>(context, count, body);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `body(lanes, i)` from every lane of a group, for each i in [0, count). Host lanes follow
/// the flags of the calling file.
template <Precision Real, GroupShape shape = GroupShape{}, GroupBody Body,
          LanesType OnHost = HostLanes<Real>>
void for_each_group(Context& context, Index count, const Body& body) {
  if (context.is_host())
    detail::run_ranges(context.threads(), count, detail::host_group_grain,
                       &detail::run_groups<OnHost, Body>, &body);
  else
    detail::for_each_device_group<Real, shape>(context, count, body);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
