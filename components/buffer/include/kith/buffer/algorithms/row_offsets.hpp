// Lays out ragged rows from their lengths.
#pragma once

#include "kith/buffer/memory/buffer.hpp"

namespace kith {

struct RowOffsets {
  Buffer<Offset> offsets;  // where each row starts, then where the last one ends
  Offset entries;          // that end
};

/// A row's length is the first of each `stride` elements.
[[nodiscard]] KITH_API RowOffsets row_offsets(Context& context, View<const Index> lengths,
                                              std::size_t stride = 1);

}  // namespace kith
