// The keys and values of a sort in place, checked and brought to the context's device.
#pragma once

#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {

template <Portable Key, Portable Value>
struct StagedPairs {
  Index count;
  Staged<Key> keys;
  Staged<Value> values;

  void write_back() const {
    keys.write_back();
    values.write_back();
  }
};

/// Stages the first `n` of each.
template <Writable Keys, Writable Values>
StagedPairs<ElementOf<Keys>, ElementOf<Values>> stage_pairs(const Context& context,
                                                            std::string_view caller, Keys& keys,
                                                            Values& values, std::size_t n) {
  checked_length(caller, "keys", view_of(keys).size(), n);
  const Index count = checked_length(caller, "values", view_of(values).size(), n);
  return {count, stage_in_out(context, view_of(keys).slice(0, count), "keys"),
          stage_in_out(context, view_of(values).slice(0, count), "values")};
}

template <SortKey Key, Portable Value>
SortJob job_in_place(const KeyFormat& format, const StagedPairs<Key, Value>& pairs) {
  return {format,        pairs.count,         pairs.keys.data(),  pairs.keys.data(),
          sizeof(Value), pairs.values.data(), pairs.values.data()};
}

}  // namespace kith::detail
