// The two implementations of a stable sort, for jobs of at least one key whose values are words.
#pragma once

#include "kith/sorting/detail/sort_job.hpp"
#include "segments.hpp"

namespace kith::detail {

void sort_on_host(Context& context, const SortJob& job);
void sort_on_device(Context& context, const SortJob& job);

void sort_segments_on_host(Context& context, const Segments& segments, const SortJob& job);
/// Moves nothing: sets `order[i]` to the position of the key that belongs at i.
void order_segments_on_device(Context& context, const Segments& segments, const SortJob& job,
                              Index* order);

}  // namespace kith::detail
