// Checks the C structs that describe a search, and turns them into the C++ interface's.
#pragma once

#include "context.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith::capi {

/// Calls `body.operator()<Real>()` in the precision of the points.
template <class Body>
void in_precision_of(const kith_points* points, const Body& body) {
  const int type = required(points, "points").type;
  if (type == KITH_FLOAT)
    body.template operator()<float>();
  else if (type == KITH_DOUBLE)
    body.template operator()<double>();
  else
    refuse("points.type is ", type, "; it must be KITH_FLOAT or KITH_DOUBLE");
}

/// `queries` may be null.
template <Precision Real>
SearchSets<Real> sets_of(const Context& context, const kith_points& points,
                         const kith_points* queries);

/// All but the exclusions. The points and queries have been through `sets_of`.
template <Precision Real>
SearchOptions options_of(const Context& context, const kith_search& search,
                         const kith_points& points, const kith_points* queries);

std::optional<PeriodicCell> cell_of(const kith_cell* cell, int dimensions);
ListContents contents_of(int flags);

}  // namespace kith::capi
