// A group of lanes made of GPU threads, each holding its own lane of every value.
#pragma once

#include <bit>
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
/// A step of a sweep has `parts` slots for each lane, which hides latency when few warps are
/// resident.
template <Precision R, WarpType Warp, Index width, Index parts = 1>
  requires(Warp::size % width == 0)
struct WarpLanes {
  static constexpr Index size = width;
  static constexpr Index depth = parts;
  static constexpr bool is_simd = false;
  using Real = R;
  using Reals = Real;
  using Indices = Index;
  using Mask = bool;

  /// The same lanes with more parts in a step, for long sweeps.
  using Deep = WarpLanes<R, Warp, width, 4>;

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
  static KITH_INLINE Reals abs(Reals a) { return std::abs(a); }
  /// Neither is NaN. A GPU then has an instruction for each, in float.
  static KITH_INLINE Reals max(Reals a, Reals b) {
    if constexpr (in_gpu_pass && sizeof(Real) == 4) return std::fmax(a, b);
    return a > b ? a : b;
  }
  static KITH_INLINE Reals min(Reals a, Reals b) {
    if constexpr (in_gpu_pass && sizeof(Real) == 4) return std::fmin(a, b);
    return a < b ? a : b;
  }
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
  static KITH_INLINE Mask either(Mask a, Mask b) { return a || b; }

  /// Clears the `hits` for whose slot `decide(slot)` does not hold. It may skip those not in
  /// `doubts`.
  template <std::predicate<Index> Decide>
  static KITH_INLINE void settle(std::array<Mask, depth>& hits,
                                 const std::array<Mask, depth>& doubts, std::size_t slots,
                                 const Decide& decide) {
    bool doubted = false;
    KITH_UNROLL
    for (const Mask doubt : doubts) doubted |= doubt;
    if (!doubted) [[likely]]
      return;
    Index kept = 0;
    KITH_UNROLL
    for (Index part = 0; part < depth; ++part) kept |= hits[part] ? 1U << part : 0;
    KITH_NO_UNROLL
    for (Index part = 0; part < depth; ++part)
      if ((kept >> part) % 2 != 0 && !decide(static_cast<Index>(slots) + part * width))
        kept ^= 1U << part;
    KITH_UNROLL
    for (Index part = 0; part < depth; ++part) hits[part] = (kept >> part) % 2 != 0;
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

  /// Calls `visit(slots, inside)` to cover [first, last), `size * depth` slots at a time. Part p of
  /// a step is at `slots + p * size`. Lanes past the end are false in `inside[p]`, and may load
  /// from up to a step past it.
  template <bool lockstep, class Visit>
  static KITH_INLINE void sweep_in_steps(Index first, Index last, Visit&& visit) {
    constexpr bool together = lockstep && width > 1;
    KITH_NO_UNROLL
    for (Index slot = first + lane(); together ? Warp::any(slot < last) : slot < last;
         slot += width * depth) {
      const auto left = static_cast<std::int32_t>(last - slot);
      std::array<Mask, depth> inside{};
      KITH_UNROLL
      for (Index part = 0; part < depth; ++part)
        inside[part] = (part == 0 && !together) || left > static_cast<std::int32_t>(part * width);
      visit(std::size_t{together && slot > last ? last : slot}, inside);
    }
  }

  /// Just the first step of that. `first` is at most `last`.
  template <class Visit>
  static KITH_INLINE void take_step(Index first, Index last, Visit&& visit) {
    const auto left = static_cast<std::int32_t>(last - first - lane());
    std::array<Mask, depth> inside{};
    KITH_UNROLL
    for (Index part = 0; part < depth; ++part)
      inside[part] = left > static_cast<std::int32_t>(part * width);
    visit(std::size_t{first + lane()}, inside);
  }

  /// A sweep for one part at a time: `visit(slots, inside)` gets a single mask.
  template <bool lockstep, class Visit>
  static KITH_INLINE void sweep(Index first, Index last, Visit&& visit) {
    sweep_in_steps<lockstep>(first, last,
                             [&](std::size_t slots, const auto& inside) KITH_INLINE_LAMBDA {
                               KITH_UNROLL
                               for (Index part = 0; part < depth; ++part)
                                 visit(slots + part * width, inside[part]);
                             });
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

  /// Adds one to the count of each true lane.
  static KITH_INLINE void count_in(Indices& counts, Mask mask) { tally(counts, mask); }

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

  /// The same for a value beside each index, in scratch with room for `size` more.
  static KITH_INLINE void append_both(Index* indices, Real* reals, Index& length, Mask mask,
                                      Indices index, Reals real) {
    const Index place = claim(length, mask);
    if (!mask) return;
    indices[place] = index;
    reals[place] = real;
  }

  /// What `sweep` would hand out for a step that starts at `first`.
  static KITH_INLINE std::size_t slots_from(Index first) { return first + lane(); }

  /// Makes each lane's stores to scratch visible to the others.
  static KITH_INLINE void barrier() {
    if constexpr (width > 1) Warp::barrier();
  }

  /// The largest value of any lane.
  static KITH_INLINE Real highest(Reals values) {
    KITH_UNROLL
    for (Index step = 1; step < width; step *= 2)
      values = max(values, shuffle<Warp>(values, Warp::lane() ^ step));
    return values;
  }

  // The next few serve packets, in which each lane has a query of its own.

  /// The lanes of a value that one thread holds.
  static constexpr Index held = 1;
  static KITH_INLINE std::array<Real, held> unpack(Reals values) { return {values}; }
  static KITH_INLINE std::array<Index, held> unpack(Indices values) { return {values}; }
  static KITH_INLINE Mask below(Reals a, Reals b) { return a < b; }
  static KITH_INLINE Reals select(Mask mask, Reals yes, Reals no) { return mask ? yes : no; }
  static KITH_INLINE Indices select(Mask mask, Indices yes, Indices no) { return mask ? yes : no; }
  /// Whether (a, i) comes before (b, j). Neither real is negative or NaN, nor an index past 2^31.
  static KITH_INLINE Mask precedes(Reals a, Indices i, Reals b, Indices j) {
    if constexpr (std::same_as<Real, float>)
      return (Offset{std::bit_cast<Index>(a)} << 32 | i) <
             (Offset{std::bit_cast<Index>(b)} << 32 | j);
    else
      return a < b || (a == b && i < j);
  }
  /// Whether any lane is true, in this group or one that runs in lockstep with it.
  static KITH_INLINE bool any(Mask mask) { return any_group(mask); }

  /// Whether most lanes are true, of this group and those that run in lockstep with it.
  static KITH_INLINE bool most(Mask mask) {
    if constexpr (width == 1)
      return mask;
    else
      return count_bits(Warp::ballot(mask)) > Warp::size / 2;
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
