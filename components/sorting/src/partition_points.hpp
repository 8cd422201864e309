// Binary search without branches.
#pragma once

#include <array>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// For each search, the length of the prefix of [0, count) on which `is_before(search, i)` holds.
/// The searches step together, so that their trips to memory overlap.
template <Index searches, std::predicate<Index, Index> IsBefore>
KITH_INLINE std::array<Index, searches> partition_points(Index count, const IsBefore& is_before) {
  std::array<Index, searches> points{};
  while (count > 0) {
    const Index step = count - count / 2;
    // Two loops, the first kept whole, since clang 19 otherwise branches on each answer.
    std::array<Index, searches> answers;
    KITH_NO_UNROLL
    for (Index search = 0; search < searches; ++search)
      answers[search] = is_before(search, points[search] + step - 1) ? ~Index{0} : 0;
    for (Index search = 0; search < searches; ++search) points[search] += step & answers[search];
    count /= 2;
  }
  return points;
}

}  // namespace kith::detail
