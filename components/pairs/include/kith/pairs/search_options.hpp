// What a caller asks of a search.
#pragma once

#include <limits>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

struct SearchOptions {
  /// Pairs at most this far apart are neighbours. It is rounded to the points' precision.
  double cutoff = std::numeric_limits<double>::quiet_NaN();
  /// Keep each pair once, in the row of its lower index. Not for queries.
  bool half = false;
};

/// Which of the points in range a row keeps.
enum class ListKind {
  full,      // all but the row's own point
  half,      // those with a higher index
  directed,  // all: the rows belong to a separate set of queries
};

/// A checked cutoff.
template <Precision Real>
struct Cutoff {
  /// The distance test accepts squared distances up to this.
  Real squared;
  /// No accepted pair is further apart along an axis, even allowing for rounding and underflow.
  double reach;
};

/// Throws std::invalid_argument if the cutoff is unset, NaN or negative, or its square overflows.
template <Precision Real>
KITH_API Cutoff<Real> checked_cutoff(double cutoff);

/// Throws std::invalid_argument if the options ask for half of a directed list.
KITH_API ListKind list_kind(const SearchOptions& options, bool has_queries);

}  // namespace kith
