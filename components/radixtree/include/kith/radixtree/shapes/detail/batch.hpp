// Runs a batch of queries, one thread for each, and turns what they find into rows.
#pragma once

#include "kith/pairs/detail/row_search.hpp"
#include "kith/radixtree/shapes/detail/tuning.hpp"
#include "kith/radixtree/shapes/shape_tree.hpp"

namespace kith {

/// A tree of points or shapes.
template <class T>
concept AnyTree = requires(const T& tree, const Context& context) {
  tree.check(context);
  { tree.objects() } -> TreeObjects;
};

namespace detail {

/// Checks queries that are in the context's memory, and returns an order in which those that go
/// the same way are together; or nothing, if sorting would not pay in a tree of `objects`.
template <class Query>
KITH_API Buffer<Index> plan_queries(Context& context, View<const Query> queries,
                                    std::string_view name, Index objects);

/// Queries in the order in which they run, with the members that a tree's objects have.
template <Portable Query>
struct OrderedQueries {
  const Query* queries;
  const Index* order;
  Index count;

  KITH_INLINE Index size() const { return count; }
  KITH_INLINE Index id(Index place) const { return order == nullptr ? place : order[place]; }
  KITH_INLINE Query object(Index place) const { return queries[id(place)]; }
};

template <Portable Query>
class Batch {
 public:
  template <ArrayOf<Query> Queries>
  Batch(Context& context, const Queries& queries, std::string_view name, Index objects)
      : staged_(stage_input(context, queries, name)),
        order_(plan_queries(context, staged_.view(), name, objects)) {}

  OrderedQueries<Query> view() const {
    return {staged_.data(), order_.data(), static_cast<Index>(staged_.size())};
  }

 private:
  Staged<const Query> staged_;
  Buffer<Index> order_;
};

template <AnyTree T>
auto checked_objects(const Context& context, const T& tree) {
  tree.check(context);
  return tree.objects();
}

/// `finder(place, take)` calls `take(entry)` for each entry of the row `finder.row(place)`.
template <class F>
concept RowFinder = Portable<F> && requires(const F& finder, Index place, void (*take)(Index)) {
  { finder.size() } -> std::same_as<Index>;
  { finder.row(place) } -> std::same_as<Index>;
  finder(place, take);
};

/// The lengths of rows that are drawn at random.
using RowSample = std::array<Index, 256>;

/// Throws OutOfMemory if the sample shows that the list is several times too large.
KITH_API void check_room_for_sample(Context& context, RowSample lengths, Index rows);

inline namespace KITH_OFFLOAD_NAMESPACE {

/// `for_each`, with the CPU's fused multiply-add.
template <ItemBody Body>
void for_each_fused(Context& context, Index count, const Body& body) {
  const Simd level = context.is_host() ? context.simd() : Simd::none;
  for_each(context, count, [body, level](Index place) KITH_INLINE_LAMBDA {
    with_fused_multiply_add(level, [&]() KITH_INLINE_LAMBDA { body(place); });
  });
}

template <RowFinder Finder>
class QueryRows final : public TwoPassSearch {
 public:
  /// No row is longer than `objects`.
  QueryRows(const Finder& finder, Index objects)
      : TwoPassSearch(finder.size(), objects), finder_(finder) {}

  Rows<Index> rows(Context& context) const {
    if (row_count() >= fewest_rows_to_sample) {
      Readback<RowSample> sample(context);
      count(context, {.lengths = sample.slot()->data(), .by_group = true}, RowSample{}.size());
      check_room_for_sample(context, sample.get(), row_count());
    }
    Rows<Index> found;
    build(context, EntryKind::ids, found);
    return found;
  }

 private:
  void count(Context& context, const CountSink& sink, Index queries) const {
    for_each_fused(context, queries, [sink, finder = finder_](Index number) KITH_INLINE_LAMBDA {
      if (sink.skips(CountSink::long_row)) return;
      const Index drawn = (number + 1) * (number + 1) * 0x9E3779B9U;
      const Index place =
          sink.by_group ? static_cast<Index>(Offset{drawn} * finder.size() >> 32U) : number;
      Index length = 0;
      finder(place, [&](Index) KITH_INLINE_LAMBDA { ++length; });
      sink.for_group(number).template close<OneLane<float>>(length, {place, finder.row(place)},
                                                            true);
    });
  }

  void count_all(Context& context, const CountSink& sink) const override {
    count(context, sink, row_count());
  }

  void fill_all(Context& context, const ListSink& sink) const override {
    for_each_fused(context, row_count(), [sink, finder = finder_](Index place) KITH_INLINE_LAMBDA {
      const Offset* const offsets = sink.offsets + finder.row(place);
      if (offsets[0] == offsets[1]) return;
      Index* next = sink.entries + offsets[0];
      const Index* const end = sink.entries + offsets[1];
      finder(place, [&](Index entry) KITH_INLINE_LAMBDA {
        *next++ = entry;
        return next != end;
      });
    });
  }

  Finder finder_;
};

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
