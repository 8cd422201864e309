// A table of pairs to leave out, and the filter that reads it.
#pragma once

#include "context.hpp"
#include "kith/pairs/pair.hpp"

struct kith_exclusions {
  kith::Buffer<kith::Offset> offsets;
  /// Each pair is in both its rows, which are sorted and number from 0.
  kith::Buffer<kith::Index> partners;
  /// No other table has this number, not even a later one at the same address. Never 0.
  std::uint64_t serial;
};

namespace kith::capi {

template <Precision Real>
struct NotExcluded {
  const Offset* offsets;
  const Index* partners;

  KITH_INLINE bool operator()(const Pair<Real>& pair) const {
    Offset first = offsets[pair.i];
    for (Offset last = offsets[pair.i + 1]; first < last;) {
      const Offset middle = (first + last) / 2;
      const Index partner = partners[middle];
      if (partner == pair.j) return false;
      if (partner < pair.j)
        first = middle + 1;
      else
        last = middle;
    }
    return true;
  }
};

/// Throws std::invalid_argument unless the table is for this many points, on the context's device.
void check_exclusions(const Context& context, const kith_exclusions& table, Index points);

}  // namespace kith::capi
