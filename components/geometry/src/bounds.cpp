#include "kith/geometry/bounds.hpp"

#include <cmath>

#include "kith/buffer/algorithms/reduce.hpp"

namespace kith {
namespace {

/// With `low` and `high` side by side, clang 19 packs minima and maxima into one register, which
/// is three times slower on the host.
template <Coordinate T>
struct Survey {
  Vec3<T> low;
  Index saw_nan;  // comparisons lose a NaN, whereas an infinity shows in the box
  Vec3<T> high;
};

template <Coordinate T>
struct SurveyedPoint {
  Vec3<T> point;

  explicit constexpr operator Survey<T>() const {
    if constexpr (std::floating_point<T>)
      return {point, Index{std::isunordered(point[0], point[1])} | Index{std::isnan(point[2])},
              point};
    else
      return {point, 0, point};
  }
};

template <std::floating_point T>
[[noreturn]] void name_the_bad_point(Context& context, const PointsView<T>& points,
                                     std::string_view name) {
  const auto bad = find_first(context, points.size(), [points](std::size_t i) {
    return !is_finite(points[static_cast<Index>(i)]);
  });
  throw std::invalid_argument(
      describe("kith: ", name, "[", bad.value(), "] has a coordinate that is NaN or infinite"));
}

}  // namespace

template <Coordinate T>
Box<T> bounds_of(Context& context, const PointsView<T>& points, std::string_view name) {
  const Survey<T> survey = transform_reduce(
      context, points.size(), Survey<T>{Box<T>::empty().low, 0, Box<T>::empty().high},
      [points](std::size_t i) { return SurveyedPoint<T>{points[static_cast<Index>(i)]}; },
      AnyOrder{[](const Survey<T>& a, const Survey<T>& b) {
        const Box<T> both = merge(Box<T>{b.low, b.high}, {a.low, a.high});
        return Survey<T>{both.low, a.saw_nan | b.saw_nan, both.high};
      }});
  Box<T> box{survey.low, survey.high};
  if constexpr (std::floating_point<T>) {
    if (survey.saw_nan != 0 || !is_finite(box.low) || !is_finite(box.high))
      name_the_bad_point(context, points, name);
    // Which of -0 and +0 wins depends on the order; this makes both +0.
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] += 0;
      box.high[axis] += 0;
    }
  }
  return box;
}

template Box<float> bounds_of(Context&, const PointsView<float>&, std::string_view);
template Box<double> bounds_of(Context&, const PointsView<double>&, std::string_view);
template Box<std::uint32_t> bounds_of(Context&, const PointsView<std::uint32_t>&, std::string_view);
template Box<std::uint64_t> bounds_of(Context&, const PointsView<std::uint64_t>&, std::string_view);
template Box<std::int64_t> bounds_of(Context&, const PointsView<std::int64_t>&, std::string_view);

}  // namespace kith
