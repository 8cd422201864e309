#include "host/split_sort.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "word_sorts.hpp"

namespace kith::detail {
namespace {

/// Allocates all that a job needs before any key moves, and calls
/// `body(sorter, crew, input, output, scratch)`.
template <class Body>
void with_sorter(Context& context, const SortJob& job, const Body& body) {
  visit_columns(job, [&]<KeyWord Word, ValueWord Value>(Columns<Word, Value> input,
                                                        Columns<Word, Value> output) {
    const Index threads = threads_worth(job.count, context.threads());
    const Index spare_size = std::min(job.count, host_tuning::most_in_cache);
    Buffer<Record<Word, Value>> scratch(context, job.count);
    Buffer<Record<Word, Value>> spares(context, std::size_t{threads} * spare_size);
    Buffer<BucketCursors> cursors(context, threads);
    const KeyOrder<Word> order(job.format);
    order.visit([&]<std::invocable<Word> Ordinal>(Ordinal ordinal_of) {
      body(SplitSort<Word, Value, Ordinal>(ordinal_of, order.compared()),
           Crew<Word, Value>{threads, spare_size, spares.data(), cursors.data()}, input, output,
           std::span(scratch.data(), scratch.size()));
    });
  });
}

}  // namespace

void sort_on_host(Context& context, const SortJob& job) {
  with_sorter(context, job, [](auto sorter, auto crew, auto input, auto output, auto scratch) {
    sorter.sort(crew, input, output, scratch);
  });
}

void sort_segments_on_host(Context& context, const Segments& segments, const SortJob& job) {
  with_sorter(context, job, [&](auto sorter, auto crew, auto, auto columns, auto scratch) {
    sorter.for_each_range(crew, std::span(segments.offsets.data(), segments.offsets.size()),
                          [=](auto helpers, std::size_t first, std::size_t size) {
                            sorter.sort(helpers, columns.from(first), columns.from(first),
                                        scratch.subspan(first, size));
                          });
  });
}

}  // namespace kith::detail
