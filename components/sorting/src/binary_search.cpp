#include "kith/sorting/binary_search.hpp"

#include <algorithm>

#include "key_order.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "partition_points.hpp"

namespace kith::detail {
namespace {

/// A GPU hides the wait for memory with its many threads; a core needs many searches at once.
constexpr Index host_batch = 16;
constexpr std::size_t batches_per_thread = 64;

template <KeyWord Word>
struct Searches {
  Bound bound;
  KeyOrder<Word> order;
  const Word* sorted;
  Index count;
  const Word* queries;
  View<Index> positions;

  /// Answers `batch` queries from `first` on. A short batch repeats the last query.
  template <Index batch>
  KITH_INLINE void answer(std::size_t first) const {
    const auto query = [&](Index i) { return std::min(first + i, positions.size() - 1); };
    std::array<Word, batch> wanted;
    for (Index i = 0; i < batch; ++i) wanted[i] = order(queries[query(i)]);
    order.visit([&](auto ordinal_of) {
      const auto points = partition_points<batch>(count, [&](Index i, Index position) {
        const Word key = ordinal_of(sorted[position]) & order.compared();
        return bound == Bound::lower ? key < wanted[i] : key <= wanted[i];
      });
      for (Index i = 0; i < batch; ++i) positions[query(i)] = points[i];
    });
  }
};

template <KeyWord Word>
void answer_all(Context& context, const Searches<Word>& searches) {
  const std::size_t queries = searches.positions.size();
  if (context.is_host())
    for_each_on_host(context, divide_rounding_up(queries, host_batch), batches_per_thread,
                     [=](std::size_t i) { searches.template answer<host_batch>(i * host_batch); });
  else
    for_each(context, queries, [=](std::size_t i) { searches.template answer<1>(i); });
}

}  // namespace

void run_searches(Context& context, Bound bound, const KeyFormat& format, const void* sorted,
                  Index count, const void* queries, View<Index> positions) {
  visit_key_word(format, [&]<KeyWord Word>(Word) {
    answer_all<Word>(context, {bound, KeyOrder<Word>(format), static_cast<const Word*>(sorted),
                               count, static_cast<const Word*>(queries), positions});
  });
}

}  // namespace kith::detail
