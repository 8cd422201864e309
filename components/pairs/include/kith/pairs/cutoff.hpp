#pragma once

#include <string_view>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// A checked cutoff.
template <Precision Real>
struct Cutoff {
  Real rounded;
  /// The distance test accepts squared distances up to this.
  Real squared;
  /// No accepted pair is further apart, even allowing for rounding and underflow.
  double reach;
};

/// Throws std::invalid_argument, which calls it `name`, if the cutoff is NaN or negative or its
/// square overflows.
template <Precision Real>
KITH_API Cutoff<Real> checked_cutoff(double cutoff, std::string_view name = "cutoff");

}  // namespace kith
