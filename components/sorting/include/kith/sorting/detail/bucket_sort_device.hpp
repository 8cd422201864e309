// The bucket sort on a device. Both ways give the same order.
#pragma once

#include <bit>

#include "kith/buffer/algorithms/scan.hpp"
#include "kith/sorting/detail/bucket_job.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith::detail {

/// With more items than this, scattered atomics and stores no longer stay in an H100's cache.
inline constexpr Index most_counted_items = 3000000;
/// Ranking by comparison is quadratic in the size of a bucket.
inline constexpr Index largest_ranked_bucket = 512;

inline namespace KITH_OFFLOAD_NAMESPACE {

/// One launch. Atomics put items into their buckets in any order; each item then finds its rank by
/// counting the lower numbers in its bucket. Gives up, and returns false, if a bucket is too large.
template <BucketJob Job>
bool count_into_buckets(Context& context, Index count, View<Index> starts, const Job& job) {
  Buffer<Index> bucket_buffer(context, count);
  Buffer<Index> unordered_buffer(context, count);
  Scan<Index> scan(context, starts.size());
  Readback<Index> finished(context);
  Index* const start = starts.data();
  Index* const bucket_of_item = bucket_buffer.data();
  Index* const unordered = unordered_buffer.data();
  Index* const done = finished.slot();

  const auto clear = [=](Index bucket) {
    start[bucket] = 0;
    if (bucket == 0) *done = 1;
  };
  const auto tally = [=](Index item) {
    const Index bucket = job.bucket_of(job.load(item));
    bucket_of_item[item] = bucket;
    atomic_add(start + bucket, 1);
  };
  const auto find_ends = scan.phases([=](std::size_t bucket) { return start[bucket]; },
                                     [=](std::size_t bucket, Index before, Index size) {
                                       start[bucket] = before + size;
                                       if (size > largest_ranked_bucket) atomic_store(done, 0);
                                     });
  const auto deal = [=](Index item) {
    unordered[atomic_add(start + bucket_of_item[item], ~Index{0}) - 1] = item;
  };
  const auto rank = [=](Index position) {
    const Index item = unordered[position];
    const auto value = job.load(item);
    const Index bucket = job.bucket_of(value);
    const Index first = start[bucket];
    const Index last = start[bucket + 1];
    if (last - first > largest_ranked_bucket) return;
    Index slot = first;
    for (Index other = first; other < last; ++other) slot += unordered[other] < item ? 1 : 0;
    job.place(slot, item, value, bucket);
  };
  run_phases(context, item_phase(static_cast<Index>(starts.size()), clear),
             item_phase(count, tally), find_ends, item_phase(count, deal), item_phase(count, rank));
  return finished.get() != 0;
}

/// Sorts the bucket numbers. The last slot of each bucket then marks where the next one starts, and
/// a running maximum carries that over the empty buckets.
template <BucketJob Job>
void radix_sort_into_buckets(Context& context, Index count, View<Index> starts, const Job& job) {
  Index* const start = starts.data();
  Buffer<Index> buckets(context, count);
  run_phases(context, item_phase(static_cast<Index>(starts.size()), [=](Index i) { start[i] = 0; }),
             item_phase(count, [=, bucket = buckets.data()](Index item) {
               bucket[item] = job.bucket_of(job.load(item));
             }));
  const auto sorted = sorted_with_order(
      context, buckets, {.end_bit = static_cast<int>(std::bit_width(starts.size() - 1))});
  for_each(context, count,
           [=, bucket = sorted.keys.data(), order = sorted.order.data()](Index slot) {
             const Index own = bucket[slot];
             if (slot + 1 == count || bucket[slot + 1] != own) start[own + 1] = slot + 1;
             job.place(slot, order[slot], job.load(order[slot]), own);
           });
  Scan<Index> scan(context, starts.size());
  const auto later = [](Index a, Index b) { return a > b ? a : b; };
  run_phases(context, scan.phases([=](std::size_t i) { return start[i]; },
                                  [=](std::size_t i, Index before, Index own) {
                                    start[i] = later(before, own);
                                  },
                                  Index{0}, later));
}

template <BucketJob Job>
void sort_into_buckets_on_device(Context& context, Index count, View<Index> starts,
                                 const Job& job) {
  if (count > most_counted_items || !count_into_buckets(context, count, starts, job))
    radix_sort_into_buckets(context, count, starts, job);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
