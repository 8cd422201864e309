// Stable sorts of many ranges of one array at once, such as the rows of a neighbour list.
// Segment i is [offsets[i], offsets[i + 1]); the offsets rise from 0 to the number of keys.
// Arrays and errors are as for the radix sorts.
// Scratch: a copy of the arrays and 4 bytes a key; with long segments on a device, up to 32 more.
#pragma once

#include "kith/sorting/detail/staged_pairs.hpp"

namespace kith {

template <class T>
concept OffsetArray = Viewable<T> && std::same_as<ElementOf<T>, Offset>;

template <OffsetArray Offsets, WritableKeys Keys>
void sort_segments(Context& context, const Offsets& offsets, Keys&& keys,
                   const SortOptions& options = {}) {
  constexpr std::string_view caller = "kith::sort_segments";
  const auto [format, count] = detail::checked_keys(caller, "keys", keys, options);
  const auto staged = stage_in_out(context, keys, "keys");
  detail::run_segmented_sort(context, caller, stage_input(context, offsets, "offsets").view(),
                             {format, count, staged.data(), staged.data()});
  staged.write_back();
}

/// Moves each value with its key.
template <OffsetArray Offsets, WritableKeys Keys, Writable Values>
void sort_segments_by_key(Context& context, const Offsets& offsets, Keys&& keys, Values&& values,
                          const SortOptions& options = {}) {
  constexpr std::string_view caller = "kith::sort_segments_by_key";
  const auto format = detail::format_of<ElementOf<Keys>>(caller, options);
  detail::check_equal_sizes(caller, view_of(keys).size(), view_of(values).size());
  const auto pairs = detail::stage_pairs(context, caller, keys, values, view_of(keys).size());
  detail::run_segmented_sort(context, caller, stage_input(context, offsets, "offsets").view(),
                             detail::job_in_place(format, pairs));
  pairs.write_back();
}

}  // namespace kith
