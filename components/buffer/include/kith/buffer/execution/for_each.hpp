// Launch forms: one call per item, and one call per team.
// A body captures views by value, does not throw, and may run in any order with the others.
#pragma once

#include "kith/buffer/execution/device_launch.hpp"
#include "kith/buffer/execution/host_launch.hpp"

namespace kith {

template <class Body>
concept ItemBody = Portable<Body> && std::invocable<const Body&, Index>;

/// Called as `body(team, number)`, for any TeamType.
template <class Body>
concept TeamBody = Portable<Body> && std::copy_constructible<Body>;

namespace detail {

/// Gives each team `chosen` consecutive items, or if that is 0 as many as suit the count.
template <ItemBody Body, std::integral Count, Index chosen>
struct ItemKernel {
  Count count;
  Body body;

  /// While a GPU has processors to spare, a second item would only make a thread wait twice.
  constexpr Index items_per_team() const {
    constexpr Index threads = TeamShape{}.threads;
    constexpr std::size_t processors = 132;
    if constexpr (chosen != 0) return chosen;
    return static_cast<std::size_t>(count) <= processors * threads ? threads : 4 * threads;
  }

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index tile) const {
    const Index per_team = items_per_team();
    const std::size_t first = std::size_t{tile} * per_team;
    const std::size_t left = static_cast<std::size_t>(count) - first;
    const Index size = left < per_team ? static_cast<Index>(left) : per_team;
    for (Index item = Team::rank(); item < size; item += Team::size)
      body(static_cast<Count>(first + item));
  }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `body(i)` for each i in [0, count). `i` has the type of `count`.
template <std::integral Count, ItemBody Body>
void for_each(Context& context, Count count, const Body& body) {
  if (count <= 0) return;
  constexpr TeamShape shape{};
  const auto items = static_cast<std::size_t>(count);
  if (context.is_host())
    detail::for_each_on_host(context, items, shape.threads,
                             [body](std::size_t i) { body(static_cast<Count>(i)); });
  else
    detail::launch_teams<shape>(context.device(), divide_rounding_up(items, shape.threads),
                                detail::ItemKernel<Body, Count, shape.threads>{count, body});
}

/// Calls `body(team, number)` from every thread of `teams` teams.
template <TeamShape shape = TeamShape{}, TeamBody Body>
void for_each_team(Context& context, Index teams, const Body& body) {
  if (context.is_host())
    detail::for_each_on_host(context, teams, 1, [body](std::size_t team) {
      body(SoloTeam{}, static_cast<Index>(team));
    });
  else
    detail::launch_teams<shape>(context.device(), teams, body);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
