// Launch form: one call per group of lanes, which is part of a warp on a GPU, a SIMD register on
// the host and one lane on any other device.
#pragma once

#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/execution/host_launch.hpp"
#include "kith/buffer/execution/simd_lanes.hpp"

namespace kith {

/// Called as `body(lanes, number)`, for any LanesType.
template <class Body>
concept GroupBody = Portable<Body> && std::copy_constructible<Body>;

/// How groups are laid out on a GPU.
struct GroupShape {
  Index width = 32;  // lanes in a group, at most a warp
  TeamShape team = {.threads = 128};
};

namespace detail {

template <Precision Real, GroupShape shape, GroupBody Body>
struct GroupKernel {
  static constexpr Index per_team = shape.team.threads / shape.width;
  Index count;
  Body body;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    if constexpr (Team::size == 1) {
      for (Index group = team * per_team; group < count && group / per_team == team; ++group)
        body(OneLane<Real>{}, group);
    } else {
      const Index group = team * per_team + Team::rank() / shape.width;
      if (group < count) body(WarpLanes<Real, typename Team::Warp, shape.width>{}, group);
    }
  }
};

/// Few enough groups that threads share uneven work, and enough that handing them out is free.
inline constexpr std::size_t host_group_grain = 64;

template <LanesType Lanes, GroupBody Body>
KITH_INLINE void run_groups(const void* closure, std::size_t first, std::size_t last) {
  const Body body = *static_cast<const Body*>(closure);
  for (std::size_t group = first; group < last; ++group) body(Lanes{}, static_cast<Index>(group));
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
