// A group of lanes that is one SIMD register, as wide as the including file's flags allow.
#pragma once

#include "kith/buffer/execution/device.hpp"
#include "kith/buffer/execution/warp_lanes.hpp"

#ifdef KITH_HAS_SIMD
// Without these, Highway 1.0.3 rejects -march=native on recent CPUs, and falls back to SSSE3 when
// the flags leave out AES.
#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#endif
#ifndef HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_PCLMUL_AES
#endif
#ifdef __aarch64__
// Under g++ it would mark each NEON operation as needing AES, and none could then be inlined.
#include <hwy/detect_targets.h>
#undef HWY_HAVE_RUNTIME_DISPATCH
#define HWY_HAVE_RUNTIME_DISPATCH 0
#endif
#include <hwy/highway.h>
#endif

namespace kith::inline KITH_SIMD_NAMESPACE {

/// The level that the including file is compiled for.
inline constexpr Simd compiled_simd = Simd::KITH_SIMD_LEVEL;

#ifdef KITH_HAS_SIMD
namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_NATIVE_FMA != 0, "include kith's headers before Highway's, or enable AES");

/// The operations of WarpLanes on a SIMD register. Indices are held at the width of Real, so that
/// one mask type serves both.
template <Precision R>
struct HostLanes {
 private:
  using RealTag = hn::ScalableTag<R>;
  using IndexTag = hn::RebindToSigned<RealTag>;
  using StoredTag = hn::Rebind<std::int32_t, RealTag>;
  using Word = hn::TFromD<IndexTag>;

 public:
  static constexpr Index size = hn::MaxLanes(RealTag{});
  static constexpr Index depth = 1;
  static constexpr bool is_simd = true;
  using Real = R;
  using Reals = hn::Vec<RealTag>;
  using Indices = hn::Vec<IndexTag>;
  using Mask = hn::Mask<IndexTag>;
  using Deep = HostLanes;

  static KITH_INLINE Reals splat(Real value) { return hn::Set(RealTag{}, value); }
  static KITH_INLINE Indices splat_index(Index value) {
    return hn::Set(IndexTag{}, Word{static_cast<std::int32_t>(value)});
  }
  static KITH_INLINE Reals load(const Real* values, std::size_t slots) {
    return hn::LoadU(RealTag{}, values + slots);
  }
  static KITH_INLINE Indices load_indices(const Index* values, std::size_t slots) {
    const auto stored =
        hn::LoadU(StoredTag{}, reinterpret_cast<const std::int32_t*>(values + slots));
    if constexpr (std::same_as<Real, float>)
      return stored;
    else
      return hn::PromoteTo(IndexTag{}, stored);
  }

  static KITH_INLINE Reals fma(Reals a, Reals b, Reals c) { return hn::MulAdd(a, b, c); }
  static KITH_INLINE Mask at_most(Reals a, Reals b) { return hn::RebindMask(IndexTag{}, a <= b); }
  static KITH_INLINE Reals abs(Reals a) { return hn::Abs(a); }
  static KITH_INLINE Reals max(Reals a, Reals b) { return hn::Max(a, b); }
  static KITH_INLINE Reals min(Reals a, Reals b) { return hn::Min(a, b); }
  static KITH_INLINE Reals gather(const Real* table, Indices index, Mask mask) {
    return hn::GatherIndex(RealTag{}, table, hn::IfThenElseZero(mask, index));
  }

  static KITH_INLINE Indices numbers(std::size_t slots) {
    return hn::Iota(IndexTag{}, 0) + splat_index(static_cast<Index>(slots));
  }
  static KITH_INLINE Indices exclusive_or(Indices a, Index b) { return hn::Xor(a, splat_index(b)); }
  static KITH_INLINE Mask above(Indices a, Indices b) { return a > b; }

  static KITH_INLINE Mask none() { return hn::FirstN(IndexTag{}, 0); }
  static KITH_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
  static KITH_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
  template <std::predicate<Index> Decide>
  static KITH_INLINE void settle(std::array<Mask, depth>& hits,
                                 const std::array<Mask, depth>& doubts, std::size_t slots,
                                 const Decide& decide) {
    if (hn::AllFalse(IndexTag{}, doubts[0])) [[likely]]
      return;
    std::uint64_t kept = bits_of(hits[0]);
    for (std::uint64_t left = kept & bits_of(doubts[0]); left != 0; left &= left - 1) {
      const int lane = __builtin_ctzll(left);
      if (!decide(static_cast<Index>(slots) + lane)) kept ^= std::uint64_t{1} << lane;
    }
    hits[0] = hn::LoadMaskBits(IndexTag{}, reinterpret_cast<const std::uint8_t*>(&kept));
  }

  static KITH_INLINE bool is_leader() { return true; }
  static KITH_INLINE bool any_group(bool vote) { return vote; }

  template <bool lockstep, class Visit>
  static KITH_INLINE void sweep(Index first, Index last, Visit&& visit) {
    for (Index slot = first; slot < last; slot += size)
      visit(slot, hn::FirstN(IndexTag{}, last - slot < size ? last - slot : size));
  }

  template <bool lockstep, class Visit>
  static KITH_INLINE void sweep_in_steps(Index first, Index last, Visit&& visit) {
    sweep<lockstep>(first, last, [&](std::size_t slots, Mask inside) KITH_INLINE_LAMBDA {
      visit(slots, std::array<Mask, depth>{inside});
    });
  }

  static KITH_INLINE void tally(Index& running, Mask mask) { running += count(mask); }
  static KITH_INLINE Index total(Index running) { return running; }
  static KITH_INLINE void count_in(Indices& counts, Mask mask) {
    if constexpr (compiled_simd == Simd::avx512)
      counts = hn::IfThenElse(mask, counts + splat_index(1), counts);
    else
      counts = counts - hn::VecFromMask(IndexTag{}, mask);
  }

  static KITH_INLINE void append(Index* row, Index& length, Mask mask, Indices values) {
    const Index hits = count(mask);
#ifdef __aarch64__
    // NEON's blended store rewrites the lanes that it masks, which may be another thread's row.
    const auto packed = unpack(hn::Compress(values, mask));
    for (Index hit = 0; hit < hits; ++hit) row[length + hit] = packed[hit];
#else
    hn::BlendedStore(narrow(hn::Compress(values, mask)), hn::FirstN(StoredTag{}, hits), StoredTag{},
                     reinterpret_cast<std::int32_t*>(row + length));
#endif
    length += hits;
  }

  static KITH_INLINE void append_both(Index* indices, Real* reals, Index& length, Mask mask,
                                      Indices index, Reals real) {
    hn::StoreU(narrow(hn::Compress(index, mask)), StoredTag{},
               reinterpret_cast<std::int32_t*>(indices + length));
    hn::StoreU(hn::Compress(real, hn::RebindMask(RealTag{}, mask)), RealTag{}, reals + length);
    length += count(mask);
  }

  static KITH_INLINE std::size_t slots_from(Index first) { return first; }
  static KITH_INLINE void barrier() {}
  static KITH_INLINE Real highest(Reals values) {
    return hn::GetLane(hn::MaxOfLanes(RealTag{}, values));
  }

  static constexpr Index held = size;

  static KITH_INLINE std::array<Real, held> unpack(Reals values) {
    std::array<Real, held> each;
    hn::StoreU(values, RealTag{}, each.data());
    return each;
  }
  static KITH_INLINE std::array<Index, held> unpack(Indices values) {
    std::array<Index, held> each;
    hn::StoreU(narrow(values), StoredTag{}, reinterpret_cast<std::int32_t*>(each.data()));
    return each;
  }
  static KITH_INLINE Mask below(Reals a, Reals b) { return hn::RebindMask(IndexTag{}, a < b); }
  static KITH_INLINE Reals select(Mask mask, Reals yes, Reals no) {
    return hn::IfThenElse(hn::RebindMask(RealTag{}, mask), yes, no);
  }
  static KITH_INLINE Indices select(Mask mask, Indices yes, Indices no) {
    return hn::IfThenElse(mask, yes, no);
  }
  /// As integers, such reals keep their order, and a lower index can borrow one from them.
  static KITH_INLINE Mask precedes(Reals a, Indices i, Reals b, Indices j) {
    const Indices borrow = hn::BroadcastSignBit(i - j);
    return hn::BitCast(IndexTag{}, a) + borrow < hn::BitCast(IndexTag{}, b);
  }
  static KITH_INLINE bool any(Mask mask) { return !hn::AllFalse(IndexTag{}, mask); }

  static KITH_INLINE bool most(Mask mask) { return count(mask) > size / 2; }

  static KITH_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }

 private:
  static KITH_INLINE std::uint64_t bits_of(Mask mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(IndexTag{}, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  }
  static KITH_INLINE Index count(Mask mask) {
    return static_cast<Index>(hn::CountTrue(IndexTag{}, mask));
  }
  static KITH_INLINE hn::Vec<StoredTag> narrow(Indices values) {
    if constexpr (std::same_as<Real, float>)
      return values;
    else
      return hn::BitCast(StoredTag{},
                         hn::TruncateTo(hn::RebindToUnsigned<StoredTag>{},
                                        hn::BitCast(hn::RebindToUnsigned<IndexTag>{}, values)));
  }
};
#else
template <Precision Real>
using HostLanes = OneLane<Real>;
#endif

}  // namespace kith::inline KITH_SIMD_NAMESPACE
