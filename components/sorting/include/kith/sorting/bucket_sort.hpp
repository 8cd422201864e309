// A stable sort into numbered buckets, for when there are about as many buckets as items.
#pragma once

#include "kith/sorting/detail/bucket_sort_device.hpp"
#include "kith/sorting/detail/bucket_sort_host.hpp"

namespace kith {
inline namespace KITH_OFFLOAD_NAMESPACE {

/// Orders the items [0, count) by bucket, and within a bucket by number, and calls
/// `job.place(slot, item, value, bucket)` for each. `starts`, in the context's memory, has an
/// element for each bucket and one more; it receives each bucket's first slot, then `count`. The
/// job's functions run in kernels and may be called more than once for an item.
template <BucketJob Job>
void sort_into_buckets(Context& context, Index count, View<Index> starts, const Job& job) {
  if (starts.size() < 2 || starts.size() > ~Index{0})
    throw std::invalid_argument(describe("kith::sort_into_buckets: 'starts' has ", starts.size(),
                                         " elements; it needs from 2 to 2^32 - 1"));
  if (context.is_host())
    detail::sort_into_buckets_on_host(context, count, starts, job);
  else
    detail::sort_into_buckets_on_device(context, count, starts, job);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
