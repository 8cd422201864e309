// Stable compaction: the items that pass a test, in their old order. There may be up to 2^32 - 1.
#pragma once

#include "kith/buffer/algorithms/copy.hpp"
#include "kith/buffer/algorithms/scan.hpp"

namespace kith {
namespace detail {

/// A scan counts these as 1 if they are kept.
template <Portable T>
struct Candidate {
  T value;
  bool kept;

  explicit constexpr operator Index() const { return kept ? 1 : 0; }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

template <Portable T, Loader Load>
Buffer<T> keep_candidates(Context& context, std::string_view function, std::size_t count,
                          Load load) {
  check_countable(function, count);
  Buffer<T> kept(context, count);
  WideScan<Index, Candidate<T>> scan(context, count);
  Readback<Index> total(context);
  const auto store = [out = kept.data()](std::size_t, Index before, const Candidate<T>& item) {
    if (item.kept) out[before] = item.value;
  };
  const auto finish = [slot = total.slot()](Index value) { *slot = value; };
  scan.run(context, load, store, Index{0}, std::plus<Index>{}, finish);
  kept.truncate(total.get());
  if (kept.size() >= count / 4) return kept;
  Buffer<T> snug(context, kept.size());  // so that a small result does not hold a large block
  copy(context, kept, snug);
  return snug;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// The values for which `keep(value)` holds.
template <Viewable Values, std::predicate<ElementOf<Values>> Keep>
[[nodiscard]] Buffer<ElementOf<Values>> compact(Context& context, const Values& values, Keep keep) {
  using T = ElementOf<Values>;
  const auto in = stage_input(context, values, "values");
  return detail::keep_candidates<T>(
      context, "compact", in.size(), [keep, value = in.data()](std::size_t i) {
        return detail::Candidate<T>{value[i], static_cast<bool>(keep(value[i]))};
      });
}

/// Each i in [0, count) for which `keep(i)` holds.
template <std::predicate<Index> Keep>
[[nodiscard]] Buffer<Index> indices_where(Context& context, std::size_t count, Keep keep) {
  return detail::keep_candidates<Index>(context, "indices_where", count, [keep](std::size_t item) {
    const auto i = static_cast<Index>(item);
    return detail::Candidate<Index>{i, static_cast<bool>(keep(i))};
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
