// Binary searches for many queries at once. `sorted` is in the order that `options` give, and the
// queries are in any order. Arrays and errors are as for the radix sorts.
#pragma once

#include "kith/sorting/detail/sort_job.hpp"

namespace kith {

template <class Queries, class Keys>
concept KeysLike = Viewable<Queries> && std::same_as<ElementOf<Queries>, ElementOf<Keys>>;

namespace detail {

enum class Bound { lower, upper };

/// The arrays are in the context's memory; there are as many queries as `positions`.
KITH_API void run_searches(Context& context, Bound bound, const KeyFormat& format,
                           const void* sorted, Index count, const void* queries,
                           View<Index> positions);

template <KeyArray Keys, KeysLike<Keys> Queries>
Buffer<Index> find_bounds(Context& context, std::string_view caller, Bound bound,
                          const Keys& sorted, const Queries& queries, const SortOptions& options) {
  const auto [format, count] = checked_keys(caller, "sorted", sorted, options);
  const auto staged_keys = stage_input(context, sorted, "sorted");
  const auto staged_queries = stage_input(context, queries, "queries");
  Buffer<Index> positions(context, staged_queries.size());
  run_searches(context, bound, format, staged_keys.data(), count, staged_queries.data(),
               positions.view());
  return positions;
}

}  // namespace detail

/// For each query, the number of keys that come before it, in the context's memory.
template <KeyArray Keys, KeysLike<Keys> Queries>
[[nodiscard]] Buffer<Index> lower_bounds(Context& context, const Keys& sorted,
                                         const Queries& queries, const SortOptions& options = {}) {
  return detail::find_bounds(context, "kith::lower_bounds", detail::Bound::lower, sorted, queries,
                             options);
}

/// For each query, the number of keys that come before it or tie with it.
template <KeyArray Keys, KeysLike<Keys> Queries>
[[nodiscard]] Buffer<Index> upper_bounds(Context& context, const Keys& sorted,
                                         const Queries& queries, const SortOptions& options = {}) {
  return detail::find_bounds(context, "kith::upper_bounds", detail::Bound::upper, sorted, queries,
                             options);
}

}  // namespace kith
