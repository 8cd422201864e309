// Sorts the rows of a list, stably.
#pragma once

#include "kith/buffer/memory/rows.hpp"
#include "kith/pairs/detail/pair_rules.hpp"

namespace kith::detail {

void sort_indices(Context& context, Rows<Index>& rows);

/// Sorts rows that hold slots, by what their pairs are.
template <Precision Real>
void sort_slots(Context& context, const PairTest<Real>& test, RowOrder order, Rows<Index>& slots);

}  // namespace kith::detail
