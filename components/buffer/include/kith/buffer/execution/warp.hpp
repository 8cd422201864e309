// Threads that step together: an NVIDIA warp, an AMD wavefront, or a single thread.
// Every thread of a warp that has not returned must reach each collective call.
#pragma once

#include <array>
#include <bit>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

template <class W>
concept WarpType = requires(bool vote, std::uint32_t word, Index lane) {
  { W::size } -> std::convertible_to<Index>;
  { W::lane() } -> std::same_as<Index>;
  { W::ballot(vote) } -> std::same_as<typename W::Bits>;  // one bit per lane
  { W::any(vote) } -> std::same_as<bool>;
  { W::shuffle_word(word, lane) } -> std::same_as<std::uint32_t>;  // the word that `lane` holds
  W::barrier();  // orders the warp's accesses to shared memory
};

struct SoloWarp {
  static constexpr Index size = 1;
  using Bits = std::uint32_t;
  static constexpr Index lane() { return 0; }
  static constexpr Bits ballot(bool vote) { return vote ? 1 : 0; }
  static constexpr bool any(bool vote) { return vote; }
  static constexpr std::uint32_t shuffle_word(std::uint32_t word, Index) { return word; }
  static constexpr void barrier() {}
};

#if defined(__NVPTX__)
struct GpuWarp {
  static constexpr Index size = 32;
  using Bits = std::uint32_t;
  static Index lane() { return __nvvm_read_ptx_sreg_tid_x() % size; }
  static Bits ballot(bool vote) { return __nvvm_vote_ballot_sync(~0U, vote); }
  static bool any(bool vote) { return __nvvm_vote_any_sync(~0U, vote); }
  static std::uint32_t shuffle_word(std::uint32_t word, Index from) {
    return __nvvm_shfl_sync_idx_i32(~0U, word, from, size - 1);
  }
  static void barrier() { __nvvm_bar_warp_sync(~0U); }
};
#elif defined(__AMDGCN__)
struct GpuWarp {
  static constexpr Index size = __AMDGCN_WAVEFRONT_SIZE;
  using Bits = std::conditional_t<size == 64, std::uint64_t, std::uint32_t>;
  static Index lane() { return __builtin_amdgcn_workitem_id_x() % size; }
  static Bits ballot(bool vote) { return static_cast<Bits>(__builtin_amdgcn_ballot_w64(vote)); }
  static bool any(bool vote) { return ballot(vote) != 0; }
  static std::uint32_t shuffle_word(std::uint32_t word, Index from) {
    return __builtin_amdgcn_ds_bpermute(from * 4, word);
  }
  static void barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  }
};
#endif

template <std::unsigned_integral Bits>
KITH_INLINE constexpr Index count_bits(Bits bits) {
  return static_cast<Index>(std::popcount(bits));
}

/// The value that lane `from` holds.
template <WarpType Warp, Portable T>
KITH_INLINE T shuffle(T value, Index from) {
  if constexpr (Warp::size > 1) {
    std::array<std::uint32_t, divide_rounding_up(sizeof(T), 4)> words{};
    __builtin_memcpy(words.data(), &value, sizeof(T));
    KITH_UNROLL
    for (std::uint32_t& word : words) word = Warp::shuffle_word(word, from);
    __builtin_memcpy(static_cast<void*>(&value), words.data(), sizeof(T));
  }
  return value;
}

/// Combines the values of this lane and all lower ones, in lane order.
template <WarpType Warp, Portable T, std::invocable<T, T> Combine>
KITH_INLINE T warp_inclusive_scan(T value, Combine combine) {
  KITH_UNROLL
  for (Index step = 1; step < Warp::size; step *= 2) {
    const T earlier = shuffle<Warp>(value, (Warp::lane() - step) % Warp::size);
    if (Warp::lane() >= step) value = combine(earlier, value);
  }
  return value;
}

}  // namespace kith
