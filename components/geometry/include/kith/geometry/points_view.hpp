// The caller's points, read where they are.
#pragma once

#include <array>
#include <stdexcept>

#include "kith/buffer/execution/errors.hpp"
#include "kith/buffer/memory/view.hpp"
#include "kith/geometry/box.hpp"

namespace kith {

/// The most points in one set.
inline constexpr Index most_points = (Index{1} << 31) - 2;

/// Two or three coordinates for each of a number of points, at a fixed stride.
template <Coordinate T>
class PointsView {
 public:
  using Real = T;

  /// Coordinate `a` of point `i` is `axes[a][i * stride]`. In two dimensions `axes[2]` is ignored.
  PointsView(std::array<const T*, 3> axes, std::size_t stride, std::size_t count, int dimensions,
             Device location)
      : axes_(axes),
        stride_(stride),
        size_(static_cast<Index>(count)),
        dimensions_(dimensions),
        location_(location) {
    if (dimensions != 2 && dimensions != 3)
      throw std::invalid_argument(
          describe("kith: dimensions is ", dimensions, "; points have 2 or 3"));
    if (count > most_points)
      throw std::invalid_argument(
          describe("kith: count is ", count, "; a set holds at most ", most_points, " points"));
    for (int axis = 0; axis < dimensions; ++axis)
      if (count > 0 && axes[axis] == nullptr)
        throw std::invalid_argument(describe("kith: the pointer to ", count, " points is null"));
  }

  constexpr Index size() const { return size_; }
  constexpr int dimensions() const { return dimensions_; }
  constexpr Device location() const { return location_; }

  KITH_INLINE constexpr Vec3<T> operator[](Index i) const {
    const std::size_t at = i * stride_;
    return {axes_[0][at], axes_[1][at], dimensions_ == 3 ? axes_[2][at] : T{0}};
  }

  /// Asks a CPU for a point that will soon be read.
  KITH_INLINE void prefetch(Index i) const {
    if constexpr (!in_gpu_pass) {
      __builtin_prefetch(axes_[0] + i * stride_);
      __builtin_prefetch((dimensions_ == 3 ? axes_[2] : axes_[1]) + i * stride_);
    }
  }

 private:
  std::array<const T*, 3> axes_;
  std::size_t stride_;
  Index size_;
  int dimensions_;
  Device location_;
};

namespace detail {

/// Points whose coordinates lie side by side, the first of them at `first`.
template <Coordinate T>
PointsView<T> adjacent_coordinates(const T* first, std::size_t stride, std::size_t count,
                                   int dimensions, Device location) {
  if (count == 0 || first == nullptr) return {{}, stride, count, dimensions, location};
  return {{first, first + 1, first + 2}, stride, count, dimensions, location};
}

/// std::array or a built-in array, of two or three coordinates.
template <class T>
concept CoordinateArray =
    Coordinate<std::ranges::range_value_t<T>> && std::ranges::contiguous_range<T> && Portable<T> &&
    (std::is_array_v<T> || requires { std::tuple_size<T>::value; }) &&
    (sizeof(T) == 2 * sizeof(std::ranges::range_value_t<T>) ||
     sizeof(T) == 3 * sizeof(std::ranges::range_value_t<T>));

template <Coordinate T, class Struct>
  requires(sizeof(Struct) % sizeof(T) == 0)
inline constexpr std::size_t stride_of = sizeof(Struct) / sizeof(T);

}  // namespace detail

/// Views x0 y0 z0 x1 y1 z1 ..., or x0 y0 x1 y1 ... in two dimensions.
template <Coordinate T>
PointsView<T> interleaved_points(const T* coordinates, std::size_t count, int dimensions = 3,
                                 Device location = Device::host()) {
  return detail::adjacent_coordinates(coordinates, dimensions, count, dimensions, location);
}

/// Views one array per axis: `separate_points(x, y)` or `separate_points(x, y, z)`.
template <Viewable First, Viewable... Rest>
  requires(sizeof...(Rest) == 1 || sizeof...(Rest) == 2)
PointsView<ElementOf<First>> separate_points(const First& x, const Rest&... rest) {
  using T = ElementOf<First>;
  constexpr int dimensions = 1 + sizeof...(Rest);
  const std::array<View<const T>, 3> axes{view_of(x), view_of(rest)...};
  for (int axis = 1; axis < dimensions; ++axis) {
    const char name = "xyz"[axis];
    if (axes[axis].size() != axes[0].size())
      throw std::invalid_argument(describe("kith::separate_points: x has ", axes[0].size(),
                                           " values but ", name, " has ", axes[axis].size()));
    if (axes[axis].location() != axes[0].location())
      throw std::invalid_argument(
          describe("kith::separate_points: x and ", name, " are on different devices"));
  }
  return {{axes[0].data(), axes[1].data(), axes[2].data()},
          1,
          axes[0].size(),
          dimensions,
          axes[0].location()};
}

/// Views an array member of each struct: `member_points(particles, &Particle::position)`.
template <Viewable Structs, detail::CoordinateArray Position>
auto member_points(const Structs& structs, Position ElementOf<Structs>::* position) {
  using T = std::ranges::range_value_t<Position>;
  const auto view = view_of(structs);
  return detail::adjacent_coordinates<T>(view.empty() ? nullptr : std::data(view[0].*position),
                                         detail::stride_of<T, ElementOf<Structs>>, view.size(),
                                         sizeof(Position) / sizeof(T), view.location());
}

/// Views one member per axis: `member_points(particles, &Particle::x, &Particle::y)`.
template <Viewable Structs, Coordinate T>
PointsView<T> member_points(const Structs& structs, T ElementOf<Structs>::* x,
                            T ElementOf<Structs>::* y, T ElementOf<Structs>::* z = nullptr) {
  const auto view = view_of(structs);
  const auto first = [&](T ElementOf<Structs>::* member) -> const T* {
    return view.empty() || member == nullptr ? nullptr : &(view[0].*member);
  };
  return {{first(x), first(y), first(z)},
          detail::stride_of<T, ElementOf<Structs>>,
          view.size(),
          z == nullptr ? 2 : 3,
          view.location()};
}

template <Coordinate T>
constexpr PointsView<T> view_points(const PointsView<T>& points) {
  return points;
}

/// Views a container, buffer or view of arrays, such as std::vector<std::array<float, 3>>.
template <Viewable Arrays>
  requires detail::CoordinateArray<ElementOf<Arrays>>
auto view_points(const Arrays& arrays) {
  using T = std::ranges::range_value_t<ElementOf<Arrays>>;
  const auto view = view_of(arrays);
  return interleaved_points(reinterpret_cast<const T*>(view.data()), view.size(),
                            sizeof(ElementOf<Arrays>) / sizeof(T), view.location());
}

/// Views points that own their memory.
template <class Owner>
  requires requires(const Owner& owner) { owner.view().dimensions(); }
auto view_points(const Owner& owner) {
  return owner.view();
}

/// Specialise this with a static `view(points)` that returns a PointsView, to make another
/// library's type a PointSet. Unlike an overload, it may come after the headers that use it.
template <class Foreign>
struct PointsAdapter {};

template <class Foreign>
  requires requires(const Foreign& points) { PointsAdapter<Foreign>::view(points); }
auto view_points(const Foreign& points) {
  return PointsAdapter<Foreign>::view(points);
}

/// Anything that `view_points` accepts.
template <class T>
concept PointSet = requires(const T& points) { view_points(points); };

template <PointSet T>
using RealOf = typename decltype(view_points(std::declval<const T&>()))::Real;

}  // namespace kith
