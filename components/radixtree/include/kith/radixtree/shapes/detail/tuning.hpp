// Numbers that change how fast a tree of shapes is. They come from its benchmarks on a Zen 5 core.
#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// The most shapes in a leaf. A power of two.
inline constexpr Index shapes_per_leaf = 8;

/// A batch is sorted first if it has this many queries, and the tree this many objects.
inline constexpr Index fewest_queries_to_sort = 16384;
inline constexpr Index fewest_objects_to_sort_for = 4096;

/// The count of a row keeps this many of its entries, so that only longer rows are searched twice.
inline constexpr Index entries_kept_per_row = 24;

}  // namespace kith::detail
