// The order of a segmented sort on a device. Neither way has a slow case in the lengths: short
// segments rank their keys by counting, and otherwise two sorts of the whole array do the work.
#include "key_order.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "partition_points.hpp"
#include "permute.hpp"
#include "word_sorts.hpp"

namespace kith::detail {
namespace {

/// Counting takes a step for each pair in a segment, and one thread walks a whole segment. These
/// are where the sorts overtake it in benchmarks/sorting on an H100.
constexpr Offset most_steps_per_key = 160;
constexpr Offset longest_counted = 2048;

KITH_INLINE Index segment_of(const Segments& segments, Index key) {
  return partition_points<1>(segments.count, [&](Index, Index segment) {
    return segments.offsets[segment + 1] <= key;
  })[0];
}

template <KeyWord Word>
void order_by_counting(Context& context, const Segments& segments, const SortJob& job,
                       Index* order) {
  const KeyOrder<Word> key_order(job.format);
  const auto* const keys = static_cast<const Word*>(job.keys);
  for_each(context, job.count, [=](Index item) {
    const Index segment = segment_of(segments, item);
    const auto first = static_cast<Index>(segments.offsets[segment]);
    const auto length = static_cast<Index>(segments.offsets[segment + 1] - first);
    const Word* const others = keys + first;
    const Word own = key_order(keys[item]);
    Index slot = first;
    key_order.visit([&](auto ordinal_of) {
      for (Index i = 0; i < length; ++i) {
        const Word other = ordinal_of(others[i]) & key_order.compared();
        slot += static_cast<Index>(i < item - first ? other <= own : other < own);
      }
    });
    order[slot] = item;
  });
}

/// Sorts by key, and then, stably, by segment.
void order_by_sorting(Context& context, const Segments& segments, const SortJob& job,
                      Index* order) {
  Buffer<unsigned char> sorted_keys(context, job.count * key_bytes(job));
  sort_on_device(context, ordering_job(job, sorted_keys.data(), order));
  sorted_keys = {};

  Buffer<Index> numbers(context, job.count);
  for_each(context, job.count, [segments, number = numbers.data()](Index item) {
    number[item] = segment_of(segments, item);
  });
  Permuter(context, job.count, sizeof(Index))(context, order, numbers.data(), sizeof(Index));
  const int bits = word_bits<Index> - std::countl_zero(segments.count - 1);
  sort_on_device(context, {format_of<Index>({}, {.end_bit = bits}), job.count, numbers.data(),
                           numbers.data(), sizeof(Index), order, order});
}

}  // namespace

void order_segments_on_device(Context& context, const Segments& segments, const SortJob& job,
                              Index* order) {
  if (segments.longest > longest_counted ||
      segments.squared_lengths > most_steps_per_key * job.count) {
    order_by_sorting(context, segments, job, order);
    return;
  }
  visit_key_word(job.format, [&]<KeyWord Word>(Word) {
    order_by_counting<Word>(context, segments, job, order);
  });
}

}  // namespace kith::detail
