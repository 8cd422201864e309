#include "kith/buffer/execution/host_launch.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace kith::detail {

void run_ranges(int threads, std::size_t count, std::size_t grain, RangeFunction function,
                const void* closure) {
  if (threads == 1 || count <= grain) {
    function(closure, 0, count);
    return;
  }
  constexpr std::size_t pieces_per_thread = 32;  // enough to even out uneven work
  const std::size_t piece = std::max(grain, count / (pieces_per_thread * threads));
  const std::size_t pieces = divide_rounding_up(count, piece);
  // An exception that left a thread would end the program, so the first is thrown again outside.
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
#pragma omp parallel for num_threads(threads) schedule(dynamic)
  for (std::size_t i = 0; i < pieces; ++i) {
    try {
      if (!has_failed) function(closure, i * piece, std::min(count, (i + 1) * piece));
    } catch (...) {
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace kith::detail
