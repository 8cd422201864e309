// The bucket sort on the host. Items are first dealt into parts, each a range of buckets small
// enough to finish in cache, so threads share no counters.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>

#include "kith/buffer/execution/host_launch.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/sorting/detail/bucket_job.hpp"

namespace kith::detail {

template <Portable Value>
struct BucketedItem {
  Value value;
  Index item;
  Index bucket;
};

template <BucketJob Job>
void sort_into_buckets_on_host(Context& context, Index count, View<Index> starts, const Job& job) {
  using Dealt = BucketedItem<decltype(job.load(0))>;
  constexpr Index items_per_part = 4096;
  constexpr Index most_parts = 1024;  // each is a stream of writes that the cache must hold open
  const auto buckets = static_cast<Index>(starts.size() - 1);
  const Index wanted_parts = std::clamp<Index>(count / items_per_part, 2, most_parts);
  const auto shift = static_cast<int>(std::bit_width((buckets - 1) / wanted_parts));
  const Index parts = ((buckets - 1) >> shift) + 1;
  const Index chunks = std::clamp<Index>(count / items_per_part, 1, context.threads());
  const auto chunk_start = [=](std::size_t chunk) {
    return static_cast<Index>(chunk * count / chunks);
  };

  Buffer<Index> scratch(context, count);
  constexpr Index lookahead = 6;
  Buffer<Dealt> dealt_buffer(context, std::size_t{count} + lookahead);
  Buffer<Index> cursor_buffer(context, std::size_t{chunks} * most_parts);
  Index* const bucket_of_item = scratch.data();
  Dealt* const dealt = dealt_buffer.data();
  Index* const cursors = cursor_buffer.data();

  for_each_on_host(context, chunks, 1, [=](std::size_t chunk) {
    Index* const sizes = cursors + chunk * most_parts;
    std::fill_n(sizes, parts, 0);
    for (Index item = chunk_start(chunk), last = chunk_start(chunk + 1); item < last; ++item) {
      const Index bucket = job.bucket_of(job.load(item));
      bucket_of_item[item] = bucket;
      ++sizes[bucket >> shift];
    }
  });
  for (Index part = 0, slot = 0; part < parts; ++part)
    for (Index chunk = 0; chunk < chunks; ++chunk)
      slot += std::exchange(cursors[chunk * most_parts + part], slot);
  for_each_on_host(context, chunks, 1, [=](std::size_t chunk) {
    Index* const next = cursors + chunk * most_parts;
    for (Index item = chunk_start(chunk), last = chunk_start(chunk + 1); item < last; ++item) {
      const Index bucket = bucket_of_item[item];
      Dealt* const target = dealt + next[bucket >> shift]++;
      __builtin_prefetch(target + lookahead, 1);  // too many streams for the hardware to follow
      *target = {job.load(item), item, bucket};
    }
  });

  const Index* const part_ends = cursors + (chunks - 1) * most_parts;
  Index* const source_of_slot = scratch.data();
  for_each_on_host(context, parts, chunks == 1 ? parts : 1, [=](std::size_t part) {
    const Index first = part == 0 ? 0 : part_ends[part - 1];
    const Index last = part_ends[part];
    Index* const first_start = starts.data() + (part << shift);
    Index* const last_start = starts.data() + std::min<std::size_t>((part + 1) << shift, buckets);
    std::fill(first_start, last_start, 0);
    for (Index i = first; i < last; ++i) ++starts[dealt[i].bucket];
    std::inclusive_scan(first_start, last_start, first_start, std::plus{}, first);
    for (Index i = last; i-- > first;) source_of_slot[--starts[dealt[i].bucket]] = i;
    for (Index slot = first; slot < last; ++slot) {
      const Dealt& source = dealt[source_of_slot[slot]];
      job.place(slot, source.item, source.value, source.bucket);
    }
  });
  starts[buckets] = count;
}

}  // namespace kith::detail
