// The ranges of a segmented sort.
#pragma once

#include <string_view>

#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/memory/view.hpp"

namespace kith::detail {

struct Segments {
  View<const Offset> offsets;
  Index count;
  Offset longest;
  Offset squared_lengths;  // summed over the segments
};

/// Throws std::invalid_argument unless the offsets, in the context's memory, rise from 0 to `keys`.
Segments checked_segments(Context& context, std::string_view caller, View<const Offset> offsets,
                          Index keys);

}  // namespace kith::detail
