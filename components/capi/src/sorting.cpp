#include "context.hpp"
#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/sorting/detail/sort_job.hpp"

using namespace kith;
using namespace kith::capi;

namespace {

detail::KeyFormat key_format(const kith_keyed& keyed) {
  constexpr std::array formats{
      &detail::format_of<float>,         &detail::format_of<double>,
      &detail::format_of<std::int32_t>,  &detail::format_of<std::int64_t>,
      &detail::format_of<std::uint32_t>, &detail::format_of<std::uint64_t>};
  const auto type = checked(keyed.key_type, "key_type", KITH_FLOAT, KITH_UINT64);
  return formats[type - KITH_FLOAT]("kith::sort_by_key", {.descending = keyed.descending != 0});
}

}  // namespace

kith_status kith_sort_by_key(kith_context* context, const kith_keyed* keyed) {
  return with_context(__func__, context, [&](Context& own) {
    const detail::KeyFormat format = key_format(required(keyed, "keyed"));
    const auto count = static_cast<Index>(checked(keyed->count, "count", 0, UINT32_MAX));
    const std::size_t key_bytes = format.bits / 8;
    const std::size_t value_bytes =
        checked(keyed->value_bytes, "value_bytes", keyed->values != nullptr ? 1 : 0,
                most_elements / std::max(count, Index{1}));
    const auto keys =
        locate_bytes(own, keyed->keys, count * key_bytes, key_bytes, keyed->memory, "keys");
    const auto values =
        locate_bytes(own, keyed->values, count * value_bytes, 1, keyed->memory, "values");
    detail::check_disjoint("sort_by_key", {"keys", keys}, {"values", values});
    const auto staged_keys = stage_in_out(own, keys, "keys");
    const auto staged_values = stage_in_out(own, values, "values");
    detail::run_sort(own, {format, count, staged_keys.data(), staged_keys.data(), value_bytes,
                           staged_values.data(), staged_values.data()});
    staged_keys.write_back();
    staged_values.write_back();
  });
}
