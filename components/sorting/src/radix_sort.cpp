#include "columns.hpp"
#include "permute.hpp"
#include "word_sorts.hpp"

namespace kith::detail {

void run_sort(Context& context, const SortJob& job) {
  if (job.count == 0) return;
  const auto sort_words = context.is_host() ? &sort_on_host : &sort_on_device;
  if (values_are_words(job)) {
    sort_words(context, job);
    return;
  }

  // Other values move once, after their keys have been sorted with their positions.
  Buffer<Index> order(context, job.count);
  Permuter permute(context, job.count, job.value_bytes);
  sort_words(context, ordering_job(job, job.sorted_keys, order.data()));
  permute(context, order.data(), job.sorted_values, job.value_bytes);
}

}  // namespace kith::detail
