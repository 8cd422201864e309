// The host sort. Threads split the keys by their highest differing bits into buckets that fit in
// cache, and then sort a bucket each, so most keys go to memory and back only twice.
#pragma once

#include <atomic>
#include <utility>

#include "host/cached_sort.hpp"
#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/host_launch.hpp"
#include "kith/buffer/execution/prefetch.hpp"

namespace kith::detail {

/// How many of the `available` threads are worth waking for `count` keys.
inline Index threads_worth(std::size_t count, Index available) {
  return static_cast<Index>(
      std::clamp<std::size_t>(count / host_tuning::keys_per_thread, 1, available));
}

/// Some threads, with the memory that each works in.
template <KeyWord Word, ValueWord Value>
struct Crew {
  Index threads;
  Index spare_size;
  Record<Word, Value>* spares;
  BucketCursors* cursors;

  Crew member(Index thread) const {
    return {1, spare_size, spares + std::size_t{thread} * spare_size, cursors + thread};
  }

  Crew for_keys(std::size_t count) const {
    return {threads_worth(count, threads), spare_size, spares, cursors};
  }

  /// Calls `body(thread)` for each thread.
  template <std::invocable<Index> Body>
  void run(const Body& body) const {
    const RangeFunction function = [](const void* closure, std::size_t first, std::size_t last) {
      const Body local = *static_cast<const Body*>(closure);  // so that stores cannot alias it
      for (std::size_t thread = first; thread < last; ++thread) local(static_cast<Index>(thread));
    };
    run_ranges(static_cast<int>(threads), threads, 1, function, &body);
  }
};

// NOLINTBEGIN(misc-no-recursion): each split settles some bits of the key
template <KeyWord Word, ValueWord Value, std::invocable<Word> Ordinal>
class SplitSort {
 public:
  using Arrays = Columns<Word, Value>;
  using Records = std::span<Record<Word, Value>>;
  using Threads = Crew<Word, Value>;

  SplitSort(Ordinal ordinal_of, Word compared) : ordinal_of_(ordinal_of), compared_(compared) {}

  /// Sorts as many keys as `scratch` has records. `output` may be `input`.
  void sort(Threads all, Arrays input, Arrays output, Records scratch) const {
    const Threads crew = all.for_keys(scratch.size());
    if (crew.threads == 1 && scratch.size() <= crew.spare_size) {
      for (std::size_t i = 0; i < scratch.size(); ++i) scratch[i] = {input.keys[i], input.value(i)};
      finish(crew, scratch, output);
      return;
    }
    const Word differing = differing_bits(crew, input.keys, scratch.size());
    if (differing == 0) {
      copy(crew, input, output, scratch.size());
      return;
    }

    const Digit digit = top_digit(BitSpan(differing), scratch.size());
    const BucketCursors starts = split(crew, input, scratch, digit);
    for_each_range(crew, std::span(starts).first(digit.mask + 2),
                   [=, *this](Threads helpers, std::size_t first, std::size_t size) {
                     finish(helpers, scratch.subspan(first, size), output.from(first));
                   });
  }

  /// Calls `body(threads, first, size)` for each range between neighbouring `bounds`: with one
  /// thread for most, and with the whole crew for any that would keep the others waiting.
  template <std::unsigned_integral Bound, std::invocable<Threads, std::size_t, std::size_t> Body>
  static void for_each_range(Threads crew, std::span<const Bound> bounds, const Body& body) {
    const std::size_t ranges = bounds.size() - 1;
    const std::size_t total = bounds.back() - bounds.front();
    const std::size_t most_alone = longest_for_one_thread(crew, bounds);
    const std::size_t batch = ranges * host_tuning::bucket_size / (total + ranges) + 1;
    std::size_t taken = 0;
    crew.run([&](Index thread) {
      for (std::size_t first = 0; (first = atomic_add(&taken, batch)) < ranges;)
        for (std::size_t range = first; range < std::min(ranges, first + batch); ++range)
          if (const std::size_t size = bounds[range + 1] - bounds[range]; size <= most_alone)
            body(crew.member(thread), bounds[range], size);
    });
    for (std::size_t range = 0; range < ranges; ++range)
      if (const std::size_t size = bounds[range + 1] - bounds[range]; size > most_alone)
        body(crew, bounds[range], size);
  }

 private:
  /// Long ranges get one thread each too if there are enough of them, as round a cluster's centre.
  template <std::unsigned_integral Bound>
  static std::size_t longest_for_one_thread(Threads crew, std::span<const Bound> bounds) {
    const std::size_t total = bounds.back() - bounds.front();
    if (crew.threads == 1) return total;
    const std::size_t fair = std::max<std::size_t>(total / (4 * crew.threads), crew.spare_size);
    std::size_t longest = fair;
    std::size_t in_long_ranges = 0;
    for (std::size_t range = 0; range + 1 < bounds.size(); ++range) {
      const std::size_t size = bounds[range + 1] - bounds[range];
      longest = std::max(longest, size);
      in_long_ranges += size > fair ? size : 0;
    }
    return 4 * in_long_ranges >= (4 + crew.threads) * longest ? longest : fair;
  }

  /// Calls `body(thread, first, last)` with an equal share of [0, count) for each thread.
  template <std::invocable<Index, std::size_t, std::size_t> Body>
  static void for_each_share(Threads crew, std::size_t count, const Body& body) {
    crew.run([=](Index thread) {
      body(thread, count * thread / crew.threads, count * (thread + 1) / crew.threads);
    });
  }

  static void copy(Threads crew, Arrays input, Arrays output, std::size_t count) {
    if (input.keys == output.keys && input.values == output.values) return;
    for_each_share(crew, count, [=](Index, std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) output.store(i, input.keys[i], input.value(i));
    });
  }

  static Digit top_digit(BitSpan bits, std::size_t count) {
    const int wanted = BitSpan(std::uint64_t{(count - 1) / host_tuning::bucket_size}).end;
    const int width = std::min({wanted, host_tuning::widest_digit, bits.size()});
    return Digit::of_bits(bits.end - width, bits.end);
  }

  Word differing_bits(Threads crew, const Word* keys, std::size_t count) const {
    std::atomic<Word> all_bits = 0;
    for_each_share(crew, count, [&, *this, keys](Index, std::size_t first, std::size_t last) {
      const Word reference = ordinal_of_(keys[0]);
      Word bits = 0;
      for (std::size_t i = first; i < last; ++i) bits |= ordinal_of_(keys[i]) ^ reference;
      all_bits |= bits;
    });
    return all_bits & compared_;
  }

  /// Deals the input into `buckets`, and returns where each starts and the last one ends.
  BucketCursors split(Threads crew, Arrays input, Records buckets, Digit digit) const {
    const auto bucket_of = [digit, ordinal_of = ordinal_of_](Word key) {
      return digit(ordinal_of(key));
    };
    for_each_share(crew, buckets.size(), [=](Index thread, std::size_t first, std::size_t last) {
      BucketCursors& sizes = crew.cursors[thread];
      std::fill_n(sizes.begin(), digit.mask + 1, 0);
      count_items(
          first, last, [=](std::size_t i) { return bucket_of(input.keys[i]); },
          [&](Index bucket) { ++sizes[bucket]; });
    });
    BucketCursors starts;
    starts[0] = 0;
    for (Index bucket = 0, slot = 0; bucket <= digit.mask; starts[++bucket] = slot)
      for (Index thread = 0; thread < crew.threads; ++thread)
        slot += std::exchange(crew.cursors[thread][bucket], slot);
    for_each_share(crew, buckets.size(), [=](Index thread, std::size_t first, std::size_t last) {
      deal_items(
          first, last,
          [=](std::size_t i) { return Record<Word, Value>{input.keys[i], input.value(i)}; },
          [=](const auto& record) { return bucket_of(record.key); }, crew.cursors[thread],
          [=](Index slot, const auto& record) {
            buckets[slot] = record;
            prefetch_next_line(&buckets[slot]);
          });
    });
    return starts;
  }

  /// Sorts records into `output`, and leaves them in any state.
  void finish(Threads crew, Records records, Arrays output) const {
    const auto unpack = [=](Index, std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) output.store(i, records[i].key, records[i].value);
    };
    if (records.size() <= crew.spare_size) {
      CachedSort<Word, Value, Ordinal>(ordinal_of_, compared_, crew.spares)(records);
      unpack(0, 0, records.size());
    } else {
      for_each_share(crew.for_keys(records.size()), records.size(), unpack);
      sort(crew, output, output, records);
    }
  }

  Ordinal ordinal_of_;
  Word compared_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace kith::detail
