// Launch form: phases that run one after another, each a set of tiles that teams share out.
// On a GPU they take one launch, which costs more than a small phase does.
#pragma once

#include <algorithm>

#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/for_each.hpp"

namespace kith {

/// Calls `body(team, tile)` for each of `tiles` tiles. It sees all that earlier phases wrote.
template <TeamBody Body>
struct Phase {
  Index tiles;
  Body body;

  template <class Visitor>
  KITH_INLINE void visit(Visitor&& visitor) const {
    visitor(*this);
  }
};

template <TeamBody Body>
Phase(Index, Body) -> Phase<Body>;

/// A Phase, or a sequence of them.
template <class T>
concept Phases = Portable<T> && requires(const T& phases) { phases.visit([](const auto&) {}); };

template <Phases First, Phases Rest>
struct PhaseSequence {
  First first;
  Rest rest;

  template <class Visitor>
  KITH_INLINE void visit(Visitor&& visitor) const {
    first.visit(visitor);
    rest.visit(visitor);
  }
};

template <Phases First, Phases... Rest>
constexpr auto in_sequence(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return first;
  else
    return PhaseSequence<First, decltype(in_sequence(rest...))>{first, in_sequence(rest...)};
}

/// A phase that calls `body(i)` for each i in [0, count). Unless given, `per_tile` suits the count.
template <Index per_tile = 0, std::integral Count, ItemBody Body>
constexpr auto item_phase(Count count, const Body& body) {
  const detail::ItemKernel<Body, Count, per_tile> kernel{count, body};
  return Phase{static_cast<Index>(divide_rounding_up(count, kernel.items_per_team())), kernel};
}

namespace detail {

/// Teams draw tiles in order from one counter, and start a phase once every tile before it is done.
/// A team thus waits only for tiles that running teams hold, so the kernel cannot hang on a device
/// that does not run all its teams at once.
template <Phases List>
struct FusedPhases {
  PhaseCounters counters;
  List phases;

  template <TeamType Team>
  KITH_INLINE Index draw_ticket() const {
    struct Ticket {
      Index number;
    };
    // NOLINTNEXTLINE(misc-const-correctness): some teams hold the value in this object
    typename Team::template Shared<Ticket> ticket;
    Team::barrier();
    if (Team::rank() == 0)
      ticket->number = atomic_add(counters.on_device, 1) - counters.tickets_taken;
    Team::barrier();
    return ticket->number;
  }

  template <TeamType Team>
  KITH_INLINE void wait_until_done(Index tiles) const {
    if (tiles == 0) return;
    if (Team::rank() == 0) {
      while (atomic_load(tiles_done()) - counters.tiles_done < tiles) {
      }
      memory_fence();
    }
    Team::barrier();
  }

  template <TeamType Team>
  KITH_INLINE void operator()(Team team, Index) const {
    Index ticket = draw_ticket<Team>();
    Index first = 0;
    phases.visit([&](const auto& phase) KITH_INLINE_LAMBDA {
      if (ticket - first < phase.tiles) {
        wait_until_done<Team>(first);
        Index done = 0;
        for (; ticket - first < phase.tiles; ticket = draw_ticket<Team>(), ++done)
          phase.body(team, ticket - first);
        if (Team::rank() == 0) {
          memory_fence();
          atomic_add(tiles_done(), done);
        }
      }
      first += phase.tiles;
    });
  }

  KITH_INLINE Index* tiles_done() const { return counters.on_device + PhaseCounters::spacing; }
};

/// Enough teams to fill the largest GPUs; those that start late find no tiles left.
inline constexpr Index most_fused_teams = 1056;

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Runs the phases in order.
template <TeamShape shape = TeamShape{}, Phases... Lists>
void run_phases(Context& context, const Lists&... lists) {
  const auto phases = in_sequence(lists...);
  if (context.is_host()) {
    phases.visit([&](const auto& phase) {
      detail::for_each_on_host(context, phase.tiles, 1, [body = phase.body](std::size_t tile) {
        body(SoloTeam{}, static_cast<Index>(tile));
      });
    });
    return;
  }
  Index tiles = 0;
  Index teams = 0;
  phases.visit([&](const auto& phase) {
    tiles += phase.tiles;
    teams = std::max(teams, std::min(phase.tiles, detail::most_fused_teams));
  });
  detail::PhaseCounters& counters = context.phase_counters();
  detail::launch_teams<shape>(
      context.device(), teams,
      detail::FusedPhases<std::remove_const_t<decltype(phases)>>{counters, phases});
  counters.tickets_taken += tiles + teams;  // each team's last ticket is past the end
  counters.tiles_done += tiles;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
