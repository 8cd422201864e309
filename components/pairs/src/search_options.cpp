#include "kith/pairs/search_options.hpp"

#include <cmath>

#include "kith/buffer/execution/errors.hpp"

namespace kith {

template <Precision Real>
Cutoff<Real> checked_cutoff(double cutoff) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(cutoff)) throw std::invalid_argument("kith: cutoff is not set, or is NaN");
  if (cutoff < 0)
    throw std::invalid_argument(describe("kith: cutoff is ", cutoff, "; it cannot be negative"));
  const auto rounded = static_cast<Real>(std::min<double>(cutoff, Limits::max()));
  const Real squared = rounded * rounded;
  if (std::isinf(squared))
    throw std::invalid_argument(describe("kith: cutoff is ", cutoff, ", whose square overflows ",
                                         std::same_as<Real, float> ? "float" : "double"));
  // Squares below the least normal number lose digits, or are flushed to zero.
  const double longest = std::sqrt(double{squared} + 4 * double{Limits::min()});
  return {squared, longest * (1 + 8 * double{Limits::epsilon()})};
}

template Cutoff<float> checked_cutoff(double);
template Cutoff<double> checked_cutoff(double);

ListKind list_kind(const SearchOptions& options, bool has_queries) {
  if (has_queries && options.half)
    throw std::invalid_argument("kith: half is set, but a search with queries has no half list");
  if (has_queries) return ListKind::directed;
  return options.half ? ListKind::half : ListKind::full;
}

}  // namespace kith
