#include <algorithm>
#include <numeric>

#include "columns.hpp"
#include "permute.hpp"
#include "word_sorts.hpp"

namespace kith::detail {

void run_segmented_sort(Context& context, std::string_view caller, View<const Offset> offsets,
                        const SortJob& job) {
  const Segments segments = checked_segments(context, caller, offsets, job.count);
  if (segments.longest < 2) return;
  if (segments.longest == job.count) {
    run_sort(context, job);
    return;
  }
  if (context.is_host() && values_are_words(job)) {
    sort_segments_on_host(context, segments, job);
    return;
  }

  Buffer<Index> order(context, job.count);
  Permuter permute(context, job.count, std::max(key_bytes(job), job.value_bytes));
  if (context.is_host()) {
    std::iota(order.data(), order.data() + job.count, 0);
    sort_segments_on_host(context, segments,
                          {job.format, job.count, job.keys, job.sorted_keys, sizeof(Index),
                           order.data(), order.data()});
  } else {
    order_segments_on_device(context, segments, job, order.data());
    permute(context, order.data(), job.sorted_keys, key_bytes(job));
  }
  permute(context, order.data(), job.sorted_values, job.value_bytes);
}

}  // namespace kith::detail
