// A sort with its types reduced to sizes, so that the kernels are compiled once, in the library.
#pragma once

#include <string_view>

#include "kith/buffer/execution/context.hpp"
#include "kith/sorting/sort_options.hpp"

namespace kith::detail {

/// The value type of a sort of keys alone.
struct NoValue {};

template <Portable Value>
inline constexpr bool has_values = !std::same_as<Value, NoValue>;

enum class KeyKind { unsigned_integer, signed_integer, floating };

/// How to compare keys, given as their bytes.
struct KeyFormat {
  KeyKind kind;
  int bits;
  bool descending;
  int begin_bit;
  int end_bit;
};

/// These throw std::invalid_argument in the name of the public function `caller`.
KITH_API KeyFormat checked_format(std::string_view caller, KeyKind kind, int bits,
                                  const SortOptions& options);
/// Returns `n`, which must fit an Index and not exceed the `size` of the argument `name`.
KITH_API Index checked_length(std::string_view caller, std::string_view name, std::size_t size,
                              std::size_t n);
KITH_API void check_equal_sizes(std::string_view caller, std::size_t keys, std::size_t values);

template <SortKey Key>
KeyFormat format_of(std::string_view caller, const SortOptions& options) {
  constexpr KeyKind integer =
      std::signed_integral<Key> ? KeyKind::signed_integer : KeyKind::unsigned_integer;
  constexpr KeyKind kind = std::floating_point<Key> ? KeyKind::floating : integer;
  return checked_format(caller, kind, 8 * sizeof(Key), options);
}

struct CheckedKeys {
  KeyFormat format;
  Index count;
};

/// For a call that takes all of its argument `name`.
template <KeyArray Keys>
CheckedKeys checked_keys(std::string_view caller, std::string_view name, const Keys& keys,
                         const SortOptions& options) {
  const std::size_t size = view_of(keys).size();
  return {format_of<ElementOf<Keys>>(caller, options), checked_length(caller, name, size, size)};
}

/// All arrays are in the context's memory. The keys may be sorted in place; given values must be.
struct SortJob {
  KeyFormat format;
  Index count;
  const void* keys;
  void* sorted_keys;
  /// Zero: there are no values.
  std::size_t value_bytes = 0;
  /// Null: each key's value is its position, an Index.
  const void* values = nullptr;
  void* sorted_values = nullptr;
};

constexpr std::size_t key_bytes(const SortJob& job) { return job.format.bits / 8; }

/// A job that sorts the keys of `job` into `sorted_keys`, and gives their `order`.
constexpr SortJob ordering_job(const SortJob& job, void* sorted_keys, Index* order) {
  return {job.format, job.count, job.keys, sorted_keys, sizeof(Index), nullptr, order};
}

KITH_API void run_sort(Context& context, const SortJob& job);

/// Sorts each range [offsets[i], offsets[i + 1]) on its own, in place.
KITH_API void run_segmented_sort(Context& context, std::string_view caller,
                                 View<const Offset> offsets, const SortJob& job);

}  // namespace kith::detail
