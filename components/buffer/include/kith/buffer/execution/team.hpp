// Teams: threads that share memory and meet at barriers. A team is a block on a GPU and a single
// thread elsewhere, so a body strides by `Team::size` and works at any size.
#pragma once

#include "kith/buffer/execution/warp.hpp"

namespace kith {

/// `Team::Shared<T>` is a handle to one uninitialised T that the whole team sees. All handles of
/// one T alias on a GPU, so each use declares a type of its own.
template <class T>
concept TeamType = WarpType<typename T::Warp> && requires {
  { T::size } -> std::convertible_to<Index>;
  { T::rank() } -> std::same_as<Index>;
  T::barrier();
  typename T::template Shared<int>;
};

struct SoloTeam {
  using Warp = SoloWarp;
  static constexpr Index size = 1;
  static constexpr Index rank() { return 0; }
  static constexpr void barrier() {}

  template <Portable T>
  class Shared {
   public:
    T& operator*() { return value_; }
    T* operator->() { return &value_; }

   private:
    T value_;
  };
};

#ifdef KITH_GPU_PASS
template <Index threads>
struct GpuTeam {
  using Warp = GpuWarp;
  static constexpr Index size = threads;

#ifdef __NVPTX__
  static Index number() { return __nvvm_read_ptx_sreg_ctaid_x(); }
  static Index rank() { return __nvvm_read_ptx_sreg_tid_x(); }
  static void barrier() { __nvvm_bar_sync(0); }
#else
  static Index number() { return __builtin_amdgcn_workgroup_id_x(); }
  static Index rank() { return __builtin_amdgcn_workitem_id_x(); }
  static void barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }
#endif

  template <Portable T>
  struct Shared {
    T& operator*() const { return *operator->(); }
    T* operator->() const {
      [[clang::loader_uninitialized]] alignas(T) static unsigned char
          __attribute__((address_space(3))) bytes[sizeof(T)];
      return (T*)bytes;  // only a C-style cast changes the address space
    }
  };
};
#endif

template <Portable T>
struct TeamScan {
  T before;  // the values of all earlier warps, combined
  T total;
};

/// Combines one value per warp, taken from its last lane, in warp order. The whole team calls this.
template <TeamType Team, Portable T, std::invocable<T, T> Combine>
KITH_INLINE TeamScan<T> scan_warps(T value, T identity, Combine combine) {
  using Warp = typename Team::Warp;
  constexpr Index warps = Team::size / Warp::size;
  struct Totals {
    std::array<T, warps> of_warp;
  };
  typename Team::template Shared<Totals> totals;
  const Index own_warp = Team::rank() / Warp::size;
  if (Warp::lane() == Warp::size - 1) totals->of_warp[own_warp] = value;
  Team::barrier();
  TeamScan<T> result{identity, identity};
  const auto add = [&](Index warp) KITH_INLINE_LAMBDA {
    if (warp == own_warp) result.before = result.total;
    result.total = combine(result.total, totals->of_warp[warp]);
  };
  if constexpr (sizeof(T) <= 32) {
    for (Index warp = 0; warp < warps; ++warp) add(warp);
  } else {  // or all the warps' values would be in registers at once
    KITH_NO_UNROLL
    for (Index warp = 0; warp < warps; ++warp) add(warp);
  }
  Team::barrier();
  return result;
}

/// Combines one value per thread, in rank order. The whole team calls this and gets the result.
template <TeamType Team, Portable T, std::invocable<T, T> Combine>
KITH_INLINE T team_reduce(T value, T identity, Combine combine) {
  return scan_warps<Team>(warp_inclusive_scan<typename Team::Warp>(value, combine), identity,
                          combine)
      .total;
}

}  // namespace kith
