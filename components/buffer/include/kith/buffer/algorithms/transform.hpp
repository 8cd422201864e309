// Item-by-item work at the full speed of memory.
#pragma once

#include <array>

#include "kith/buffer/algorithms/detail/parts.hpp"
#include "kith/buffer/execution/for_each.hpp"

namespace kith {

/// Called as `load(i)`. It has no effects, since an algorithm may ask for an item more than once.
template <class Load>
concept Loader = Portable<Load> && std::invocable<const Load&, std::size_t>;

template <Loader Load>
using LoadedBy = std::remove_cvref_t<std::invoke_result_t<const Load&, std::size_t>>;

template <class Store, class Load>
concept StorerFor = Portable<Store> && std::invocable<const Store&, std::size_t, LoadedBy<Load>>;

namespace detail {

template <TeamType Team, Index steps, Loader Load, std::invocable<std::size_t, LoadedBy<Load>> Use>
KITH_INLINE void stream_batch(std::size_t own, const Load& load, const Use& use) {
  std::array<LoadedBy<Load>, steps> items;
  KITH_UNROLL
  for (Index step = 0; step < steps; ++step) items[step] = load(own + step * Team::size);
  KITH_UNROLL
  for (Index step = 0; step < steps; ++step) use(own + step * Team::size, items[step]);
}

/// Calls `use(i, load(i))` for each i in [first, last), shared out over the team. A thread makes up
/// to `steps` loads before it uses any. `use` may keep state, which is then the thread's own.
template <TeamType Team, Index steps, Loader Load, std::invocable<std::size_t, LoadedBy<Load>> Use>
KITH_INLINE void stream(std::size_t first, std::size_t last, const Load& load, const Use& use) {
  if constexpr (Team::size == 1) {
    for (std::size_t i = first; i < last; ++i) use(i, load(i));
  } else {
    constexpr Index batch = steps * Team::size;
    std::size_t own = first + Team::rank();
    KITH_NO_UNROLL
    for (; own + (batch - Team::size) < last; own += batch)
      stream_batch<Team, steps>(own, load, use);
    if (steps == 1 || own >= last) return;
    std::array<LoadedBy<Load>, steps - 1> items;
    KITH_UNROLL
    for (Index step = 0; step + 1 < steps; ++step)
      items[step] = load(own + step * Team::size < last ? own + step * Team::size : own);
    KITH_UNROLL
    for (Index step = 0; step + 1 < steps; ++step)
      if (own + step * Team::size < last) use(own + step * Team::size, items[step]);
  }
}

template <Index steps, Loader Load, StorerFor<Load> Store>
struct TransformKernel {
  static constexpr Index per_team = steps * TeamShape{}.threads;

  std::size_t count;
  Load load;
  Store store;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index tile) const {
    const std::size_t first = std::size_t{tile} * per_team;
    const Index size = count_up_to(per_team, first, count);
    if constexpr (Team::size == 1) {
      stream<Team, steps>(first, first + size, load, store);
    } else if (size == per_team) {
      stream_batch<Team, steps>(first + Team::rank(), load, store);
    } else {
      KITH_NO_UNROLL
      for (Index i = Team::rank(); i < size; i += Team::size) store(first + i, load(first + i));
    }
  }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `store(i, load(i))` for each i in [0, count). A GPU thread loads `steps` items before it
/// stores any, which `for_each` cannot do; zero chooses by their size. `store` may overwrite what
/// `load(i)` read.
template <Index steps = 0, Loader Load, StorerFor<Load> Store>
void transform(Context& context, std::size_t count, const Load& load, const Store& store) {
  constexpr Index chosen =
      steps > 0 ? steps : detail::tuning::loads_in_flight(sizeof(LoadedBy<Load>));
  using Kernel = detail::TransformKernel<chosen, Load, Store>;
  if (context.is_host())
    detail::for_each_on_host(context, count, detail::tuning::host_grain,
                             [load, store](std::size_t i) { store(i, load(i)); });
  else
    detail::launch_teams<TeamShape{}>(context.device(), divide_rounding_up(count, Kernel::per_team),
                                      Kernel{count, load, store});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
