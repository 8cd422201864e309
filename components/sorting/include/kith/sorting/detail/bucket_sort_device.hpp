// The bucket sort on a device, in one launch. Atomics put items into their buckets in any order;
// each item then finds its rank by counting the lower numbers in its bucket.
#pragma once

#include "kith/buffer/algorithms/scan.hpp"

namespace kith::detail {
inline namespace KITH_OFFLOAD_NAMESPACE {

template <std::invocable<Index> BucketOf, std::invocable<Index, Index, Index> Place>
void sort_into_buckets_on_device(Context& context, Index count, View<Index> starts,
                                 const BucketOf& bucket_of, const Place& place) {
  Buffer<Index> bucket_buffer(context, count);
  Buffer<Index> unordered_buffer(context, count);
  Scan<Index> scan(context, starts.size());
  Index* const start = starts.data();
  Index* const bucket_of_item = bucket_buffer.data();
  Index* const unordered = unordered_buffer.data();

  const auto clear = [=](Index bucket) { start[bucket] = 0; };
  const auto tally = [=](Index item) {
    const Index bucket = bucket_of(item);
    bucket_of_item[item] = bucket;
    atomic_add(start + bucket, 1);
  };
  const auto find_ends = scan.phases(
      [=](std::size_t bucket) { return start[bucket]; },
      [=](std::size_t bucket, Index before, Index size) { start[bucket] = before + size; });
  const auto deal = [=](Index item) {
    unordered[atomic_add(start + bucket_of_item[item], ~Index{0}) - 1] = item;
  };
  const auto rank = [=](Index position) {
    const Index item = unordered[position];
    const Index bucket = bucket_of(item);
    const Index last = start[bucket + 1];
    Index slot = start[bucket];
    for (Index other = slot; other < last; ++other) slot += unordered[other] < item ? 1 : 0;
    place(slot, item, bucket);
  };
  run_phases(
      context, item_phase(static_cast<Index>(starts.size()), clear), item_phase(count, tally),
      find_ends, item_phase(count, deal), item_phase(count, rank));
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
