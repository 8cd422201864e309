// Goes through rows of slots, to make the arrays that a list holds.
#pragma once

#include <functional>

#include "kith/buffer/execution/for_each.hpp"
#include "kith/buffer/execution/host_fma.hpp"
#include "kith/pairs/detail/pair_rules.hpp"
#include "kith/pairs/detail/row_search.hpp"

namespace kith::detail {

/// Homes go in search order, so their candidates stay in cache. A few threads share each row.
template <Precision Real, std::invocable<Offset, Pair<Real>> Body>
struct EntryKernel {
  static constexpr Index threads_per_row = 8;
  static constexpr Index rows_per_team = TeamShape{}.threads / threads_per_row;
  PairTest<Real> test;
  const Offset* offsets;
  const Index* slots;
  Body body;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    constexpr Index sharing = Team::size == 1 ? 1 : threads_per_row;
    for (Index row = Team::rank() / sharing; row < rows_per_team; row += Team::size / sharing) {
      const Index slot = team * rows_per_team + row;
      if (slot >= test.homes.points.size() || test.homes.has(slot, SlotFlags::ghost)) continue;
      if constexpr (Team::size == 1) prefetch_after(slot);
      const Slotted<Real> home = test.slotted(test.homes, slot);
      const Offset last = offsets[home.id + 1];
      for (Offset entry = offsets[home.id] + Team::rank() % sharing; entry < last; entry += sharing)
        body(entry, test.template pair<SearchMode::general>(
                        home, test.slotted(test.candidates, slots[entry])));
    }
  }

  /// Rows lie in the caller's order, so each is a cache miss unless it is asked for early.
  KITH_INLINE void prefetch_after(Index slot) const {
    const auto offsets_at = [&](Index ahead) KITH_INLINE_LAMBDA {
      return offsets + test.homes.points[std::min(slot + ahead, test.homes.points.size() - 1)].id;
    };
    __builtin_prefetch(offsets_at(8));
    const Offset* const soon = offsets_at(2);
    prefetch_row(slots, soon[0], soon[1]);
    if constexpr (requires { body.expect(soon[0], soon[1]); }) body.expect(soon[0], soon[1]);
  }
};

/// A body that stores one function of each pair.
template <Precision Real, std::invocable<Pair<Real>> ValueOf>
struct WriteColumn {
  ValueOf value_of;
  std::invoke_result_t<ValueOf, Pair<Real>>* column;

  KITH_INLINE void expect(Offset first, Offset last) const { prefetch_row(column, first, last); }
  KITH_INLINE void operator()(Offset entry, const Pair<Real>& pair) const {
    column[entry] = value_of(pair);
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `body(entry, pair)` for each entry of rows that hold slots.
template <Precision Real, std::invocable<Offset, Pair<Real>> Body>
void for_each_entry(Context& context, const PairTest<Real>& test, const Rows<Index>& slots,
                    const Body& body) {
  using Kernel = EntryKernel<Real, Body>;
  const Kernel kernel{test, slots.offsets().data(), slots.values().data(), body};
  const std::size_t teams = divide_rounding_up(test.homes.points.size(), Kernel::rows_per_team);
  if (context.is_host())
    for_each_on_host(context, teams, 1, [kernel, &context](std::size_t team) {
      with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
        const Kernel local = kernel;  // so that stores cannot alias it
        local(SoloTeam{}, static_cast<Index>(team));
      });
    });
  else
    launch_teams<TeamShape{}>(context.device(), teams, kernel);
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// Stores a tag for each entry of rows that hold slots.
using Tagger = std::function<void(const Rows<Index>& slots, Index* tags)>;

/// Replaces `list` with the pairs of `search`, in the list's own memory where that is large enough.
/// If it throws, the list is unchanged. Unless the list is to hold indices alone, in any order, the
/// search must be able to give slots.
template <Precision Real>
KITH_API void build_list(Context& context, const TwoPassSearch& search, const PairTest<Real>& test,
                         ListKind kind, const ListContents& contents, const Tagger& tagger,
                         ListStorage& list);

}  // namespace kith::detail
