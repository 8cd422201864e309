// Reduction of values that a function produces.
#pragma once

#include "kith/buffer/execution/phases.hpp"
#include "kith/buffer/memory/transfer.hpp"

namespace kith {
namespace detail {

/// Splits a range into at most `most` equal tiles, each a multiple of `unit` items.
struct Tiling {
  static constexpr std::size_t unit = 2048;
  static constexpr std::size_t most = 1024;

  std::size_t count;
  std::size_t per_tile = unit * divide_rounding_up(count + 1, unit* most);

  constexpr Index tiles() const { return static_cast<Index>(count / per_tile + 1); }
  constexpr std::size_t first(Index tile) const { return tile * per_tile; }
  constexpr std::size_t last(Index tile) const { return std::min(count, first(tile + 1)); }
};

/// The whole team calls this and gets the result. `combine` is associative and commutative.
template <TeamType Team, Portable T, std::invocable<std::size_t> Load, std::invocable<T, T> Combine>
KITH_INLINE T reduce_range(std::size_t first, std::size_t last, T identity, const Load& load,
                           const Combine& combine) {
  T value = identity;
  for (std::size_t i = first + Team::rank(); i < last; i += Team::size)
    value = combine(value, load(i));
  return team_reduce<Team>(value, identity, combine);
}

/// A phase that reduces each tile into `partials`.
template <Portable T, std::invocable<std::size_t> Load, std::invocable<T, T> Combine>
constexpr auto reduce_tiles(Tiling tiling, T* partials, T identity, Load load, Combine combine) {
  return Phase{tiling.tiles(), [=]<TeamType Team>(Team, Index tile) KITH_INLINE_LAMBDA {
                 const T value = reduce_range<Team>(tiling.first(tile), tiling.last(tile), identity,
                                                    load, combine);
                 if (Team::rank() == 0) partials[tile] = value;
               }};
}

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Combines `load(i)` for each i in [0, count). `combine` is associative and commutative.
template <Portable T, std::invocable<std::size_t> Load, std::invocable<T, T> Combine>
[[nodiscard]] T transform_reduce(Context& context, std::size_t count, T identity, Load load,
                                 Combine combine) {
  const detail::Tiling tiling{count};
  Buffer<T> partials(context, tiling.tiles());
  Readback<T> result(context);
  const auto finish = [=, partial = partials.data(), out = result.slot()]<TeamType Team>(
                          Team, Index) KITH_INLINE_LAMBDA {
    const T value = detail::reduce_range<Team>(
        0, tiling.tiles(), identity, [=](std::size_t tile) { return partial[tile]; }, combine);
    if (Team::rank() == 0) *out = value;
  };
  run_phases(context, detail::reduce_tiles(tiling, partials.data(), identity, load, combine),
             Phase{1, finish});
  return result.get();
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
