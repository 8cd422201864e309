// Sorts a search's sets into a grid's buckets.
#pragma once

#include "kith/gridsearch/detail/grid_shape.hpp"
#include "kith/pairs/detail/slot_set.hpp"

namespace kith::detail {

/// Items in order of bucket, and within a bucket of number.
template <Precision Real>
struct BinnedSet {
  SlotSet<Real> slots;
  Buffer<Index> bucket_of_slot;
  Buffer<Index> starts;  // each bucket's first slot, then the number of slots
};

/// An item outside the space's bounds goes to the nearest cell, whose stencil covers all that it
/// can reach. A query that can reach nothing goes to an extra, last bucket.
template <Precision Real>
BinnedSet<Real> bin_set(Context& context, const SourceSet<Real>& source,
                        const SearchSpace<Real>& space, const GridShape& shape, bool are_queries);

}  // namespace kith::detail
