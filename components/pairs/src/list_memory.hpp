// Memory for a list's entries, with a message that speaks of the list if there is none.
#pragma once

#include "kith/buffer/algorithms/row_offsets.hpp"
#include "kith/pairs/detail/row_search.hpp"

namespace kith::detail {

/// Gives `rows` this layout, and uninitialised entries. If it throws, they are unchanged.
void lay_out(Context& context, RowOffsets layout, Rows<Index>& rows);

}  // namespace kith::detail
