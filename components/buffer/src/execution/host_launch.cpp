#include "kith/buffer/execution/host_launch.hpp"

#include <algorithm>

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
#pragma omp parallel for num_threads(threads) schedule(dynamic)
  for (std::size_t i = 0; i < pieces; ++i)
    function(closure, i * piece, std::min(count, (i + 1) * piece));
}

}  // namespace kith::detail
