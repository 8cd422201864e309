// Launch form for short rows: a few of a GPU's threads share each, so that their stores are
// neighbours.
#pragma once

#include "kith/buffer/execution/host_fma.hpp"

namespace kith::detail {

/// A thread takes the entries `first`, `first + step`, and so on.
struct RowShare {
  Index first;
  Index step;
};

template <std::invocable<Index, RowShare> Body>
struct SharedRowKernel {
  static constexpr Index threads_per_row = 8;
  static constexpr Index rows_per_team = TeamShape{}.threads / threads_per_row;
  Index rows;
  Body body;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    constexpr Index sharing = Team::size == 1 ? 1 : threads_per_row;
    for (Index place = Team::rank() / sharing; place < rows_per_team; place += Team::size / sharing)
      if (const Index row = team * rows_per_team + place; row < rows)
        body(row, RowShare{Team::rank() % sharing, sharing});
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `body(row, share)` from each thread that shares a row, with the CPU's fused multiply-add.
template <std::invocable<Index, RowShare> Body>
void for_each_shared_row(Context& context, Index rows, const Body& body) {
  using Kernel = SharedRowKernel<Body>;
  const Kernel kernel{rows, body};
  const std::size_t teams = divide_rounding_up(rows, Kernel::rows_per_team);
  if (context.is_host())
    for_each_on_host(context, teams, 1, [kernel, &context](std::size_t team) {
      with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
        const Kernel local = kernel;  // so that stores cannot alias it
        local(SoloTeam{}, static_cast<Index>(team));
      });
    });
  else
    launch_teams<TeamShape{}>(context.device(), teams, kernel);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
