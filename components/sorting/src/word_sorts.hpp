// The two implementations of a stable sort, for jobs of at least one key whose values are words.
#pragma once

#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {

void sort_on_host(Context& context, const SortJob& job);
void sort_on_device(Context& context, const SortJob& job);

/// `offsets` have been checked.
void sort_segments_on_host(Context& context, View<const Offset> offsets, const SortJob& job);

}  // namespace kith::detail
