// A pair as callbacks and filters see it.
#pragma once

#include "kith/buffer/execution/targets.hpp"
#include "kith/pairs/periodic_cell.hpp"

namespace kith {

template <Precision Real>
struct Pair {
  Index i;  // the point or query whose row it is
  Index j;
  Shift shift;
  /// (pj - pi) + shift · cell, from the positions as given.
  Vec3<Real> separation;
  Real squared_distance;
};

/// Takes a Pair, or `(i, j, separation, squared_distance)`.
template <class F, class Real>
concept PairFunction =
    Portable<F> && (std::invocable<const F&, const Pair<Real>&> ||
                    std::invocable<const F&, Index, Index, const Vec3<Real>&, Real>);

namespace detail {

template <Precision Real, PairFunction<Real> F>
KITH_INLINE auto call_with(const F& function, const Pair<Real>& pair) {
  if constexpr (std::invocable<const F&, const Pair<Real>&>)
    return function(pair);
  else
    return function(pair.i, pair.j, pair.separation, pair.squared_distance);
}

template <Precision Real, PairFunction<Real> F>
using PairResult = decltype(call_with(std::declval<const F&>(), Pair<Real>{}));

}  // namespace detail
}  // namespace kith
