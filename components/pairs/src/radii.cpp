#include "kith/pairs/detail/radii.hpp"

#include "input_parts.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/pairs/cutoff.hpp"

namespace kith::detail {

template <class Real>
CheckedRadii<Real> check_radii(Context& context, const ArrayOption<float, double>& radii,
                               Index count, std::string_view name, KeptAlive& kept) {
  const View<const Real> staged = stage_per_point<Real>(context, radii, count, name, kept);
  const auto survey = transform_reduce(
      context, staged.size(), RadiusSurvey<Real>{},
      [radius = staged.data()](std::size_t i) {
        const Real r = radius[i];
        const bool good = r >= 0 && r * r <= std::numeric_limits<Real>::max();
        return good ? RadiusSurvey<Real>{r, r}
                    : RadiusSurvey<Real>{.first_bad = static_cast<Index>(i)};
      },
      AnyOrder{std::plus<RadiusSurvey<Real>>{}});
  if (survey.first_bad != most_points)
    checked_cutoff<Real>(element_of(staged, survey.first_bad),
                         describe(name, "[", survey.first_bad, "]"));
  return {staged.data(), survey};
}

template CheckedRadii<float> check_radii(Context&, const ArrayOption<float, double>&, Index,
                                         std::string_view, KeptAlive&);
template CheckedRadii<double> check_radii(Context&, const ArrayOption<float, double>&, Index,
                                          std::string_view, KeptAlive&);

}  // namespace kith::detail
