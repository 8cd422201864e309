// Cutting a range of items into pieces for teams.
#pragma once

#include "kith/buffer/algorithms/detail/tuning.hpp"

namespace kith::detail {

/// The number of items in [first, last), or `most` if that is less.
constexpr Index count_up_to(Index most, std::size_t first, std::size_t last) {
  return last - first < most ? static_cast<Index>(last - first) : most;
}

/// Splits [0, count) into 1 to `tuning::most_parts` parts, all but the last a multiple of `unit`.
struct Parts {
  constexpr Parts(std::size_t items, std::size_t unit)
      : count(items),
        per_part(unit * divide_rounding_up(items == 0 ? 1 : items, unit * tuning::most_parts)),
        size(items == 0 ? 1 : static_cast<Index>(divide_rounding_up(items, per_part))) {}

  constexpr std::size_t first(Index part) const { return part * per_part; }
  constexpr std::size_t last(Index part) const { return part + 1 < size ? first(part + 1) : count; }

  std::size_t count;
  std::size_t per_part;
  Index size;
};

}  // namespace kith::detail
