// Brings new queries to points whose periodic images have been made already.
#pragma once

#include "kith/pairs/detail/search_input.hpp"

namespace kith::detail {

/// Makes an open search periodic, by wrapping its queries into the cell that the images of `space`
/// fill. `resident` is `lattice` in the context's memory. Returns false if those images do not
/// reach far enough for the input's cutoffs and the rounding of its queries.
template <class Real>
KITH_API bool wrap_queries(Context& context, const SearchSpace<Real>& space,
                           const Lattice<Real>& lattice, const Lattice<Real>* resident,
                           SearchInput<Real>& input);

}  // namespace kith::detail
