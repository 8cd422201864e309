// The one OpenMP target region, through which every kernel reaches a device.
#pragma once

#include <array>
#include <bit>
#include <utility>

#include "kith/buffer/execution/device.hpp"
#include "kith/buffer/execution/team.hpp"

#ifdef KITH_OFFLOAD
#include <omp.h>
#endif

namespace kith {

/// The shape of a team on a GPU.
struct TeamShape {
  Index threads = 256;
};

namespace detail {

/// Records that OpenMP ran a target region on the host in place of the device.
KITH_API void note_host_fallback();
/// Throws DeviceError if that has happened on this thread since the last check.
KITH_API void check_ran_on_device(Device device);
[[noreturn]] KITH_API void throw_not_compiled_for(Device device);

inline namespace KITH_OFFLOAD_NAMESPACE {

/// As a default template argument, keeps apart the copies of a member function that launches.
struct CompiledFor {};

#ifdef KITH_OFFLOAD_GPU
inline constexpr bool devices_are_gpus = true;
#else
inline constexpr bool devices_are_gpus = false;
#endif

template <Portable Kernel>
using WordsOf = std::array<std::uint64_t, divide_rounding_up(sizeof(Kernel), 8)>;

template <Portable Kernel>
KITH_INLINE Kernel kernel_from(const WordsOf<Kernel>& words) {
  std::array<unsigned char, sizeof(Kernel)> bytes;
  __builtin_memcpy(bytes.data(), words.data(), sizeof(Kernel));
  return std::bit_cast<Kernel>(bytes);
}

template <TeamShape shape, Portable Kernel>
KITH_INLINE void run_gpu_team([[maybe_unused]] const WordsOf<Kernel>& words) {
#ifdef KITH_GPU_PASS
  using Team = GpuTeam<shape.threads>;
  kernel_from<Kernel>(words)(Team{}, Team::number());
#else
  note_host_fallback();
#endif
}

// The kernel travels as scalars, which go straight into its parameters; an object in a data clause
// would cost an allocation and a copy on each launch.
template <TeamShape shape, Portable Kernel, std::same_as<std::uint64_t>... Words>
void launch_words(Device device, [[maybe_unused]] Index teams, [[maybe_unused]] Words... words) {
#if defined(KITH_OFFLOAD_GPU)
  const int id = device.id();
  constexpr int threads = shape.threads;
#pragma omp target teams ompx_bare device(id) num_teams(teams) thread_limit(threads)
  run_gpu_team<shape, Kernel>({words...});
#elif defined(KITH_OFFLOAD_PORTABLE)
  const int id = device.id();
  if (id >= omp_get_num_devices()) throw_not_compiled_for(device);
  int ran_on_host = 0;
#pragma omp target parallel device(id) map(tofrom : ran_on_host)
  {
    if (omp_is_initial_device()) {
#pragma omp atomic write
      ran_on_host = 1;
    } else {
      const Kernel kernel = kernel_from<Kernel>({words...});
#pragma omp for schedule(dynamic)
      for (Index team = 0; team < teams; ++team) kernel(SoloTeam{}, team);
    }
  }
  if (ran_on_host != 0) note_host_fallback();
#else
  throw_not_compiled_for(device);
#endif
  check_ran_on_device(device);
}

/// Calls `kernel(team, number)` from every thread of `teams` teams on a device, and waits for them.
template <TeamShape shape, Portable Kernel>
void launch_teams(Device device, std::size_t teams, const Kernel& kernel) {
  if (teams == 0) return;
  WordsOf<Kernel> words{};
  __builtin_memcpy(words.data(), &kernel, sizeof(Kernel));
  [&]<std::size_t... word>(std::index_sequence<word...>) {
    launch_words<shape, Kernel>(device, static_cast<Index>(teams), words[word]...);
  }(std::make_index_sequence<words.size()>{});
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
