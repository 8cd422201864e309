// Checks a radius for each point.
#pragma once

#include "kith/pairs/detail/search_input.hpp"

namespace kith::detail {

template <Precision Real>
struct RadiusSurvey {
  Real least = std::numeric_limits<Real>::max();
  Real most = 0;
  Index first_bad = most_points;

  KITH_INLINE RadiusSurvey operator+(const RadiusSurvey& other) const {
    return {std::min(least, other.least), std::max(most, other.most),
            std::min(first_bad, other.first_bad)};
  }
};

template <Precision Real>
struct CheckedRadii {
  const Real* on_device;
  RadiusSurvey<Real> survey;
};

/// Throws std::invalid_argument unless there are `count` radii, each fit to be a cutoff. If they
/// must be copied to the context's device, `kept` holds the copy.
template <class Real>
KITH_API CheckedRadii<Real> check_radii(Context& context, const ArrayOption<float, double>& radii,
                                        Index count, std::string_view name, KeptAlive& kept);

}  // namespace kith::detail
