// The first read of a device sort, which counts the digits of every pass.
#pragma once

#include <functional>

#include "device/tile_shape.hpp"
#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/team.hpp"

namespace kith::detail {

/// Adds to `starts[pass * radix + digit]` the number of keys in [first, last) that have a lower
/// digit. `counts` is in the team's shared memory.
template <TeamType Team, KeyWord Word>
KITH_INLINE void count_digits(const Word* keys, std::size_t first, std::size_t last,
                              KeyOrder<Word> order, Passes passes, DigitCounts* counts,
                              Index* starts) {
  const Index pass_count = passes.count();
  for (Index i = Team::rank(); i < pass_count * radix; i += Team::size)
    counts[i / radix][i % radix] = 0;
  Team::barrier();

  const auto count_rows = [&]<Index rows>(std::size_t own) KITH_INLINE_LAMBDA {
    std::array<Word, rows> ordinals;
    KITH_UNROLL
    for (Index row = 0; row < rows; ++row) ordinals[row] = keys[own + row * Team::size];
    order.visit([&](auto ordinal_of) KITH_INLINE_LAMBDA {
      KITH_UNROLL
      for (Word& ordinal : ordinals) ordinal = ordinal_of(ordinal);
    });
    KITH_NO_UNROLL
    for (Index pass = 0; pass < pass_count; ++pass) {
      const Digit digit = passes.digit(pass);
      KITH_UNROLL
      for (const Word ordinal : ordinals) atomic_add(&counts[pass][digit(ordinal)], 1);
    }
  };
  constexpr Index step = counted_rows * Team::size;
  for (; first + step <= last; first += step)
    count_rows.template operator()<counted_rows>(first + Team::rank());
  KITH_NO_UNROLL
  for (std::size_t i = first + Team::rank(); i < last; i += Team::size)
    count_rows.template operator()<1>(i);
  Team::barrier();

  using Warp = typename Team::Warp;
  KITH_NO_UNROLL
  for (Index pass = Team::rank() / Warp::size; pass < pass_count; pass += Team::size / Warp::size)
    for (Index first_digit = 0, before = 0; first_digit < radix; first_digit += Warp::size) {
      const Index digit = first_digit + Warp::lane();
      const Index through = before + warp_inclusive_scan<Warp>(counts[pass][digit], std::plus{});
      atomic_add(starts + pass * radix + digit, through - counts[pass][digit]);
      before = shuffle<Warp>(through, Warp::size - 1);
    }
}

}  // namespace kith::detail
