// A group of lanes made of GPU threads, each holding its own lane of every value.
#pragma once

#include <cmath>

#include "kith/buffer/execution/warp.hpp"

namespace kith {

/// A group of lanes that work through consecutive slots of an array together. WarpLanes documents
/// the operations.
template <class L>
concept LanesType = Precision<typename L::Real> && requires {
  { L::size } -> std::convertible_to<Index>;
  { L::is_simd } -> std::convertible_to<bool>;
  typename L::Reals;
  typename L::Indices;
  typename L::Mask;
};

/// `width` neighbouring threads of a warp. The groups of one warp run in lockstep: all of them
/// must reach each call to `any_group`, `total`, `append` and a lockstep `sweep`.
/// A sweep loads `depth` slots a lane at a time, which hides latency when few warps are resident.
template <Precision R, WarpType Warp, Index width, Index depth = 1>
  requires(Warp::size % width == 0)
struct WarpLanes {
  static constexpr Index size = width;
  static constexpr bool is_simd = false;
  using Real = R;
  using Reals = Real;
  using Indices = Index;
  using Mask = bool;

  static KITH_INLINE Reals splat(Real value) { return value; }
  static KITH_INLINE Indices splat_index(Index value) { return value; }
  /// Each lane's element of the slots that `sweep` handed out.
  static KITH_INLINE Reals load(const Real* values, std::size_t slots) { return values[slots]; }
  static KITH_INLINE Indices load_indices(const Index* values, std::size_t slots) {
    return values[slots];
  }

  /// a * b + c, rounded once.
  static KITH_INLINE Reals fma(Reals a, Reals b, Reals c) {
    if constexpr (std::same_as<Real, float>)
      return __builtin_fmaf(a, b, c);
    else
      return __builtin_fma(a, b, c);
  }
  static KITH_INLINE Mask at_most(Reals a, Reals b) { return a <= b; }
  static KITH_INLINE Reals max(Reals a, Reals b) { return a > b ? a : b; }
  /// `table[index]` in the lanes of `mask`; anything in the others.
  static KITH_INLINE Reals gather(const Real* table, Indices index, Mask mask) {
    return table[mask ? index : 0];
  }

  /// The number of each lane's slot.
  static KITH_INLINE Indices numbers(std::size_t slots) { return static_cast<Index>(slots); }
  static KITH_INLINE Indices exclusive_or(Indices a, Index b) { return a ^ b; }
  /// Compares as signed 32-bit numbers.
  static KITH_INLINE Mask above(Indices a, Indices b) {
    return static_cast<std::int32_t>(a) > static_cast<std::int32_t>(b);
  }

  static KITH_INLINE Mask none() { return false; }
  static KITH_INLINE Mask both(Mask a, Mask b) { return a && b; }
  /// The lanes of `likely` that are `certain`, or for whose slot `decide(slot)` holds.
  template <std::predicate<Index> Decide>
  static KITH_INLINE Mask settle(Mask likely, Mask certain, std::size_t slots,
                                 const Decide& decide) {
    if (likely && !certain) [[unlikely]]
      return decide(static_cast<Index>(slots));
    return likely;
  }

  /// True in one lane of the group, which does the group's scalar stores.
  static KITH_INLINE bool is_leader() { return lane() == 0; }
  /// Whether `vote` holds in any group that runs in lockstep with this one.
  static KITH_INLINE bool any_group(bool vote) {
    if constexpr (width == 1)
      return vote;
    else
      return Warp::any(vote);
  }

  /// Calls `visit(slots, inside)` to cover [first, last), `size` slots at a time. Lanes past the
  /// end are false in `inside`, and may load from up to `size * depth` slots past it.
  template <bool lockstep, class Visit>
  static KITH_INLINE void sweep(Index first, Index last, Visit&& visit) {
    constexpr bool together = lockstep && width > 1;
    KITH_NO_UNROLL
    for (Index slot = first + lane(); together ? Warp::any(slot < last) : slot < last;
         slot += width * depth) {
      const auto left = static_cast<std::int32_t>(last - slot);
      const std::size_t from = together && slot > last ? last : slot;
      KITH_UNROLL
      for (Index i = 0; i < depth; ++i)
        visit(from + i * width, left > static_cast<std::int32_t>(i * width));
    }
  }

  /// Adds the true lanes to a running tally, which only `total` can read.
  static KITH_INLINE void tally(Index& running, Mask mask) {
    if (mask) ++running;
  }
  static KITH_INLINE Index total(Index running) {
    KITH_UNROLL
    for (Index step = 1; step < width; step *= 2)
      running += Warp::shuffle_word(running, Warp::lane() ^ step);
    return running;
  }

  /// Gives each true lane the next place from `length` on, in lane order, and updates `length`.
  static KITH_INLINE Index claim(Index& length, Mask mask) {
    const Index first = length;
    if constexpr (width == 1) {
      if (mask) ++length;
      return first;
    } else {
      using Bits = typename Warp::Bits;
      const Bits group = (~Bits{0} >> (Warp::size - width)) << (Warp::lane() - lane());
      const Bits earlier = group & ((Bits{1} << Warp::lane()) - 1);
      const Bits votes = Warp::ballot(mask);
      length += count_bits(votes & group);
      return first + count_bits(votes & earlier);
    }
  }

  /// Stores the true lanes of `values` from `row[length]` on, in lane order, and updates `length`.
  static KITH_INLINE void append(Index* row, Index& length, Mask mask, Indices values) {
    const Index place = claim(length, mask);
    if (mask) row[place] = values;
  }

  /// Asks for memory that will soon be needed. Other threads hide that wait on a GPU.
  static KITH_INLINE void prefetch(const void*) {}

 private:
  static KITH_INLINE Index lane() { return Warp::lane() % width; }
};

/// The portable group, which any compiler and device can run.
template <Precision Real>
using OneLane = WarpLanes<Real, SoloWarp, 1>;

}  // namespace kith
