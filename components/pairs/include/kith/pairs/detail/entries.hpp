// Goes through rows of slots, to make the arrays that a list holds.
#pragma once

#include <functional>

#include "kith/pairs/detail/pair_rules.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "kith/pairs/detail/shared_rows.hpp"

namespace kith::detail {

/// The offsets of a row that comes soon after this slot's. Rows lie in the caller's order, so on a
/// CPU each is a cache miss unless it is asked for early.
template <Precision Real>
KITH_INLINE const Offset* offsets_ahead(const PairTest<Real>& test, const Offset* offsets,
                                        Index slot) {
  const auto at = [&](Index ahead) KITH_INLINE_LAMBDA {
    return offsets + test.homes.points[std::min(slot + ahead, test.homes.points.size() - 1)].id;
  };
  __builtin_prefetch(at(8));
  return at(2);
}

/// Homes go in search order, so that their candidates stay in cache, unless there is a
/// `slot_of_row`. A GPU gains more from storing the rows one after another.
template <Precision Real, std::invocable<Offset, Pair<Real>> Body>
struct EntryKernel {
  PairTest<Real> test;
  const Offset* offsets;
  const Index* slots;
  const Index* slot_of_row;
  Body body;

  KITH_INLINE void operator()(Index number, RowShare share) const {
    const Index slot = slot_of_row != nullptr ? slot_of_row[number] : number;
    if (test.homes.has(slot, SlotFlags::ghost)) return;
    if constexpr (!in_gpu_pass) {
      const Offset* const soon = offsets_ahead(test, offsets, slot);
      prefetch_row(slots, soon[0], soon[1]);
      if constexpr (requires { body.expect(soon[0], soon[1]); }) body.expect(soon[0], soon[1]);
    }
    const Slotted<Real> home = test.slotted(test.homes, slot);
    const Offset first = offsets[home.id] + share.first;
    const Offset last = offsets[home.id + 1];
    if (first >= last) return;
    test.in_cheapest_mode(slot, [&]<SearchMode mode>() KITH_INLINE_LAMBDA {
      Index next = slots[first];  // loaded early, since the body may store into the slots
      for (Offset entry = first; entry < last; entry += share.step) {
        const Slotted<Real> near = test.slotted(test.candidates, next);
        if (entry + share.step < last) next = slots[entry + share.step];
        body(entry, test.template pair<mode>(home, near));
      }
    });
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
                    const Body& body, const Index* slot_of_row = nullptr) {
  for_each_shared_row(context, slot_of_row != nullptr ? slots.size() : test.homes.points.size(),
                      EntryKernel<Real, Body>{test, slots.offsets().data(), slots.values().data(),
                                              slot_of_row, body});
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// Whether a list takes more than the indices of its pairs to make.
inline bool needs_slots(const ListContents& contents) {
  return contents != ListContents{} && contents != ListContents{.order = RowOrder::by_index};
}

/// Stores a tag for each entry of rows that hold slots.
using Tagger = std::function<void(const Rows<Index>& slots, Index* tags)>;

/// Replaces `list` with the pairs of `search`, in the list's own memory where that is large enough.
/// If it throws, the list is unchanged. It must be able to give slots if the list `needs_slots`.
template <Precision Real>
KITH_API void build_list(Context& context, const TwoPassSearch& search, const PairTest<Real>& test,
                         ListKind kind, const ListContents& contents, const Tagger& tagger,
                         ListStorage& list);

}  // namespace kith::detail
