// Prefix sums.
#pragma once

#include <functional>

#include "kith/buffer/algorithms/reduce.hpp"

namespace kith {

/// The scratch memory of one scan, and the phases that run it, for joining to other phases.
template <Portable T>
class Scan {
 public:
  Scan(const Context& context, std::size_t count)
      : tiling_{count}, partials_(context, tiling_.tiles()) {}

  /// Phases that call `store(i, before, value)` for each i in [0, count), where `value` is
  /// `load(i)` and `before` combines the values before it. `store` may overwrite what `load(i)`
  /// read. `combine` is associative and commutative.
  template <std::invocable<std::size_t> Load, std::invocable<std::size_t, T, T> Store,
            std::invocable<T, T> Combine = std::plus<T>>
  auto phases(Load load, Store store, T identity = {}, Combine combine = {}) {
    const auto scan_tile = [=, tiling = tiling_, partial = partials_.data()]<TeamType Team>(
                               Team, Index tile) KITH_INLINE_LAMBDA {
      using Warp = typename Team::Warp;
      constexpr Index rows = 8;
      T carry = detail::reduce_range<Team>(
          0, tile, identity, [=](std::size_t earlier) { return partial[earlier]; }, combine);
      const std::size_t last = tiling.last(tile);
      const Index own = (Team::rank() - Warp::lane()) * rows + Warp::lane();
      for (std::size_t first = tiling.first(tile); first < last; first += Team::size * rows) {
        std::array<T, rows> values;
        std::array<T, rows> before;
        KITH_UNROLL
        for (Index row = 0; row < rows; ++row) {
          const std::size_t i = first + own + row * Warp::size;
          values[row] = i < last ? static_cast<T>(load(i)) : identity;
        }
        T in_warp = identity;
        KITH_UNROLL
        for (Index row = 0; row < rows; ++row) {
          const T through = combine(in_warp, warp_inclusive_scan<Warp>(values[row], combine));
          const T previous = shuffle<Warp>(through, (Warp::lane() - 1) % Warp::size);
          before[row] = Warp::lane() == 0 ? in_warp : previous;
          in_warp = shuffle<Warp>(through, Warp::size - 1);
        }
        const TeamScan<T> warps = scan_warps<Team>(in_warp, identity, combine);
        const T base = combine(carry, warps.before);
        KITH_UNROLL
        for (Index row = 0; row < rows; ++row) {
          const std::size_t i = first + own + row * Warp::size;
          if (i < last) store(i, combine(base, before[row]), values[row]);
        }
        carry = combine(carry, warps.total);
      }
    };
    return in_sequence(detail::reduce_tiles(tiling_, partials_.data(), identity, load, combine),
                       Phase{tiling_.tiles(), scan_tile});
  }

 private:
  detail::Tiling tiling_;
  Buffer<T> partials_;
};

}  // namespace kith
