#include "kith/sorting/binary_search.hpp"

#include <algorithm>

#include "key_order.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "partition_points.hpp"

namespace kith::detail {
namespace {

/// Searches per thread. A GPU hides the wait for memory with its many threads; a core cannot.
constexpr Index host_batch = 16;
constexpr Index device_batch = 1;

template <Index batch, KeyWord Word>
void search_in_batches(Context& context, Bound bound, KeyOrder<Word> order, const Word* sorted,
                       Index count, const Word* queries, View<Index> positions) {
  for_each(context, divide_rounding_up(positions.size(), batch), [=](std::size_t number) {
    const auto query = [&](Index i) { return std::min(number * batch + i, positions.size() - 1); };
    std::array<Word, batch> wanted;
    for (Index i = 0; i < batch; ++i) wanted[i] = order(queries[query(i)]);
    const auto points = partition_points<batch>(count, [&](Index i, Index key) {
      return bound == Bound::lower ? order(sorted[key]) < wanted[i]
                                   : order(sorted[key]) <= wanted[i];
    });
    for (Index i = 0; i < batch; ++i) positions[query(i)] = points[i];
  });
}

}  // namespace

void run_searches(Context& context, Bound bound, const KeyFormat& format, const void* sorted,
                  Index count, const void* queries, View<Index> positions) {
  visit_key_word(format, [&]<KeyWord Word>(Word) {
    const auto search = context.is_host() ? &search_in_batches<host_batch, Word>
                                          : &search_in_batches<device_batch, Word>;
    search(context, bound, KeyOrder<Word>(format), static_cast<const Word*>(sorted), count,
           static_cast<const Word*>(queries), positions);
  });
}

}  // namespace kith::detail
