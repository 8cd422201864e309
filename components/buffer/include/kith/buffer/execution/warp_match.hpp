// Finds the lanes of a warp that hold equal values.
#pragma once

#include "kith/buffer/execution/warp.hpp"

namespace kith {

namespace detail {

/// The lanes in which one bit of `value` is as it is in this lane.
template <WarpType Warp>
KITH_INLINE typename Warp::Bits lanes_agreeing(std::uint32_t value, int bit) {
#ifdef __NVPTX__
  std::uint32_t lanes = 0;  // in this form ptxas tests all the bits with one instruction
  asm volatile(
      "{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0;"
      "  vote.sync.ballot.b32 %0, set, 0xffffffff; @!set not.b32 %0, %0; }"
      : "=&r"(lanes)
      : "r"(value), "r"(1U << bit));
  return lanes;
#else
  const bool set = (value >> bit & 1) != 0;
  const typename Warp::Bits lanes = Warp::ballot(set);
  return set ? lanes : ~lanes;
#endif
}

template <std::unsigned_integral Bits>
KITH_INLINE Bits common_bits(Bits a, Bits b, Bits c) {
#ifdef __NVPTX__
  asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(a) : "r"(b), "r"(c));
  return a;
#else
  return a & b & c;
#endif
}

}  // namespace detail

/// The lanes whose `value` agrees with this lane's in its low `bits` bits, this lane included.
/// A ballot per bit takes the same time on any values; NVIDIA's match instruction takes a step for
/// each distinct one.
template <WarpType Warp, int bits>
  requires(bits % 2 == 0)
KITH_INLINE typename Warp::Bits matching_lanes(std::uint32_t value) {
  using Bits = typename Warp::Bits;
  Bits lanes = ~Bits{0} >> (8 * sizeof(Bits) - Warp::size);
  KITH_UNROLL
  for (int bit = 0; bit < bits; bit += 2) {
    const Bits low = detail::lanes_agreeing<Warp>(value, bit);
    lanes = detail::common_bits(lanes, low, detail::lanes_agreeing<Warp>(value, bit + 1));
  }
  return lanes;
}

/// One bit for each lane before this one.
template <WarpType Warp>
KITH_INLINE typename Warp::Bits earlier_lanes() {
  return (typename Warp::Bits{1} << Warp::lane()) - 1;
}

}  // namespace kith
