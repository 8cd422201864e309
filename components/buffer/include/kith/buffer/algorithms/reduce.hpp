// Reductions. The result has the same bits on every run, target and thread count.
#pragma once

#include <optional>

#include "kith/buffer/algorithms/detail/tiles.hpp"
#include "kith/buffer/execution/phases.hpp"
#include "kith/buffer/memory/mailboxes.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {
namespace detail {

/// Each team reduces one part, and the last to finish combines the parts. No team waits.
template <ScanShape shape, MonoidType M, Loader Load>
struct ReduceKernel {
  using T = typename M::Value;
  static constexpr Index unit =
      M::any_order ? shape.threads * tuning::reduce_loads_in_flight : shape.items();

  Parts parts;
  T* partials;
  std::uint64_t* finished;
  T* result;
  M combine;
  Load load;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index part) const {
    T value = fold<Team, tuning::reduce_loads_in_flight>(parts.first(part), parts.last(part), load);
    if (parts.size > 1) {
      if (!is_last_to_report<Team>(part, value)) return;
      value = fold<Team, tuning::most_parts / TeamShape{}.threads>(
          0, parts.size, [partial = partials](std::size_t i) { return partial[i]; });
    }
    if (Team::rank() == 0) *result = value;
  }

  template <TeamType Team, Index steps, Loader From>
  KITH_INLINE T fold(std::size_t first, std::size_t last, const From& from) const {
    T value = combine.identity;
    if constexpr (M::any_order) {
      stream<Team, steps>(first, last, from, [&](std::size_t, const auto& item) KITH_INLINE_LAMBDA {
        value = combine(value, static_cast<T>(item));
      });
      return team_reduce<Team>(value, combine.identity, combine);
    } else {
      for (; first < last; first += shape.items()) {
        const Index size = count_up_to(shape.items(), first, last);
        if constexpr (Team::size == 1)
          value =
              combine(value, SoloTile<shape, M, From>{first, first + size, combine, from}.total());
        else
          value = combine(
              value,
              TeamTile<Team, shape, M, From, ReduceKernel>(first, size, combine, from).total());
        Team::barrier();
      }
      return value;
    }
  }

  template <TeamType Team>
  KITH_INLINE bool is_last_to_report(Index part, const T& value) const {
    struct Verdict {
      bool is_last;
    };
    typename Team::template Shared<Verdict> verdict;
    if (Team::rank() == 0) {
      partials[part] = value;
      verdict->is_last = arrive(finished) + 1 == parts.size;
      if (verdict->is_last) atomic_store(finished, 0);
    }
    Team::barrier();
    return verdict->is_last;
  }
};

template <CompiledNumber T>
KITH_API T compiled_sum(Context& context, View<const T> values);

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Combines `load(i)`, converted to T, for each i in [0, count), in that order.
template <Portable T, Loader Load, Operator<T> Combine>
[[nodiscard]] T transform_reduce(Context& context, std::size_t count, T identity, Load load,
                                 Combine combine) {
  if (count == 0) return identity;
  constexpr auto shape = detail::tuning::lone_scan_shape(sizeof(T));
  using Kernel = detail::ReduceKernel<shape, detail::Monoid<T, Combine>, Load>;
  const bool in_large_parts = context.is_host() && detail::is_any_grouping<Combine, T>;
  const detail::Parts parts(count, in_large_parts ? detail::tuning::host_grain : Kernel::unit);
  Buffer<T> partials(context, parts.size);
  const detail::MailboxMemory scratch(context, 0);
  Readback<T> result(context);
  for_each_team(
      context, parts.size,
      Kernel{parts, partials.data(), scratch.counter(), result.slot(), {identity, combine}, load});
  return result.get();
}

/// Combines the values in order, in the type of `identity`.
template <Viewable Values, Portable T, Operator<T> Combine = std::plus<T>>
[[nodiscard]] T reduce(Context& context, const Values& values, T identity, Combine combine = {}) {
  const auto in = stage_input(context, values, "values");
  return transform_reduce(
      context, in.size(), identity, [value = in.data()](std::size_t i) { return value[i]; },
      combine);
}

/// The lowest i in [0, count) for which `test(i)` holds.
template <Loader Test>
[[nodiscard]] std::optional<std::size_t> find_first(Context& context, std::size_t count,
                                                    Test test) {
  constexpr std::size_t none = ~std::size_t{0};
  const std::size_t found = transform_reduce(
      context, count, none, [test](std::size_t i) { return test(i) ? i : none; },
      AnyOrder{[](std::size_t a, std::size_t b) { return b < a ? b : a; }});
  return found == none ? std::nullopt : std::optional(found);
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// The sum of 32- or 64-bit numbers, in their own type. Integers wrap.
template <Viewable Values>
  requires detail::CompiledNumber<ElementOf<Values>>
[[nodiscard]] ElementOf<Values> sum(Context& context, const Values& values) {
  using Sum = detail::SumOf<ElementOf<Values>>;
  return static_cast<ElementOf<Values>>(
      detail::compiled_sum(context, detail::view_as<const Sum>(view_of(values))));
}

}  // namespace kith
