#include "kith/geometry/bounds.hpp"

#include "kith/buffer/algorithms/reduce.hpp"

namespace kith {
namespace detail {

template <Coordinate T>
struct Survey {
  static constexpr Index all_finite = ~Index{0};
  Box<T> box;
  Index first_bad;
};

template <Coordinate T>
constexpr bool is_finite(const Vec3<T>& point) {
  return (point[0] * 0) + (point[1] * 0) + (point[2] * 0) == 0;  // NaN or infinity gives NaN
}

}  // namespace detail

template <Coordinate T>
Box<T> bounds_of(Context& context, const PointsView<T>& points, std::string_view name) {
  using Survey = detail::Survey<T>;
  const Survey survey = transform_reduce(
      context, points.size(), Survey{Box<T>::empty(), Survey::all_finite},
      [points](std::size_t item) {
        const auto i = static_cast<Index>(item);
        const Vec3<T> point = points[i];
        return Survey{{point, point}, detail::is_finite(point) ? Survey::all_finite : i};
      },
      [](const Survey& a, const Survey& b) {
        return Survey{merge(a.box, b.box), std::min(a.first_bad, b.first_bad)};
      });
  if (survey.first_bad != Survey::all_finite)
    throw std::invalid_argument(describe("kith: ", name, "[", survey.first_bad,
                                         "] has a coordinate that is NaN or infinite"));
  return survey.box;
}

template Box<float> bounds_of(Context&, const PointsView<float>&, std::string_view);
template Box<double> bounds_of(Context&, const PointsView<double>&, std::string_view);

}  // namespace kith
