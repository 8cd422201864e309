#include "kith/pairs/cutoff.hpp"

#include <cmath>
#include <limits>

#include "kith/buffer/execution/errors.hpp"

namespace kith {

template <Precision Real>
Cutoff<Real> checked_cutoff(double cutoff, std::string_view name) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(cutoff) || cutoff < 0)
    throw std::invalid_argument(
        describe("kith: ", name, " is ", cutoff, "; it cannot be negative or NaN"));
  const auto rounded = static_cast<Real>(std::min<double>(cutoff, Limits::max()));
  const Real squared = rounded * rounded;
  if (std::isinf(squared))
    throw std::invalid_argument(describe("kith: ", name, " is ", cutoff,
                                         ", whose square overflows ",
                                         std::same_as<Real, float> ? "float" : "double"));
  // Squares below the least normal number lose digits, or are flushed to zero.
  const double longest = std::sqrt(double{squared} + 4 * double{Limits::min()});
  return {rounded, squared, longest * (1 + 8 * double{Limits::epsilon()})};
}

template Cutoff<float> checked_cutoff(double, std::string_view);
template Cutoff<double> checked_cutoff(double, std::string_view);

}  // namespace kith
