// Keys and values as arrays of words, which is how the compiled sorts see every type.
#pragma once

#include "key_order.hpp"

namespace kith::detail {

template <class T>
concept ValueWord = KeyWord<T> || std::same_as<T, NoValue>;

template <KeyWord Word, ValueWord Value>
struct Columns {
  Word* keys;
  /// Null in the input of a sort: each key's value is its position.
  Value* values;

  KITH_INLINE Value value(std::size_t i) const {
    if constexpr (has_values<Value>)
      return values != nullptr ? values[i] : static_cast<Value>(i);
    else
      return {};
  }
  KITH_INLINE void store(std::size_t i, Word key, Value value) const {
    keys[i] = key;
    if constexpr (has_values<Value>) values[i] = value;
  }
  Columns from(std::size_t first) const {
    return {keys + first, has_values<Value> ? values + first : nullptr};
  }
};

/// Whether the job's values are absent, or can travel with their keys as words.
inline bool values_are_words(const SortJob& job) {
  const std::size_t bytes = job.value_bytes;
  return bytes == 0 || ((bytes == 4 || bytes == 8) &&
                        reinterpret_cast<std::uintptr_t>(job.sorted_values) % bytes == 0);
}

/// Calls `visitor(input, output)` with the columns of a job whose values are words.
template <class Visitor>
void visit_columns(const SortJob& job, Visitor&& visitor) {
  visit_key_word(job.format, [&]<KeyWord Word>(Word) {
    const auto with_values = [&]<ValueWord Value>(Value) {
      const auto columns = [](const void* keys, const void* values) {
        return Columns<Word, Value>{static_cast<Word*>(const_cast<void*>(keys)),
                                    static_cast<Value*>(const_cast<void*>(values))};
      };
      visitor(columns(job.keys, job.values), columns(job.sorted_keys, job.sorted_values));
    };
    if (job.value_bytes == 0)
      with_values(NoValue{});
    else if (job.value_bytes == 4)
      with_values(std::uint32_t{});
    else
      with_values(std::uint64_t{});
  });
}

}  // namespace kith::detail
