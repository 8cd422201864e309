// Runs a batch of queries, one thread for each.
#pragma once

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
  KITH_INLINE Query object(Index place) const {
    constexpr Index ahead = 4;
    if (!in_gpu_pass && place + ahead < count) __builtin_prefetch(queries + id(place + ahead));
    return queries[id(place)];
  }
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

}  // namespace detail
}  // namespace kith
