// A span that knows where its memory lives.
#pragma once

#include <ranges>

#include "kith/buffer/execution/device.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// Elements that someone else owns. Kernels capture views by value; the host may read only those
/// whose location is the host.
template <Portable T>
class View {
 public:
  using value_type = std::remove_const_t<T>;

  constexpr View() = default;
  constexpr View(T* data, std::size_t size, Device location = Device::host())
      : data_(data), size_(size), location_(location) {}

  // NOLINTNEXTLINE(google-explicit-constructor): adding const is implicit, as for a pointer
  constexpr operator View<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data_, size_, location_};
  }

  constexpr T* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Device location() const { return location_; }

  constexpr T& operator[](std::size_t i) const { return data_[i]; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }

  /// Elements [first, first + count), which must lie inside the view.
  constexpr View slice(std::size_t first, std::size_t count) const {
    return {data_ + first, count, location_};
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
  Device location_ = Device::host();
};

template <Portable T>
constexpr View<T> view_of(View<T> view) {
  return view;
}

/// Views a buffer.
template <class Owner>
  requires requires(Owner& owner) { view_of(owner.view()); }
constexpr auto view_of(Owner& owner) {
  return owner.view();
}

/// Views a container in host memory, such as a std::vector.
template <std::ranges::contiguous_range Range>
  requires Portable<std::ranges::range_value_t<Range>> &&
           (!requires(Range& range) { range.location(); })
constexpr auto view_of(Range& range) {
  using Element = std::remove_reference_t<std::ranges::range_reference_t<Range>>;
  return View<Element>(std::ranges::data(range), std::ranges::size(range));
}

/// Specialise this with a static `view(array)` that returns a View, to make another library's
/// arrays Viewable. Unlike an overload, it may come after the headers that use it.
template <class Array>
struct ArrayAdapter {};

template <class Array>
  requires requires(Array& array) { ArrayAdapter<std::remove_const_t<Array>>::view(array); }
constexpr auto view_of(Array& array) {
  return ArrayAdapter<std::remove_const_t<Array>>::view(array);
}

/// A view, a buffer or a contiguous host container.
template <class T>
concept Viewable = requires(T& values) { view_of(values); };

template <Viewable T>
using ElementOf = typename decltype(view_of(std::declval<T&>()))::value_type;

namespace detail {

/// The same bytes as elements of another type, whose size divides theirs.
template <Portable To, Portable From>
View<To> view_as(View<From> view) {
  return {reinterpret_cast<To*>(view.data()), view.size() * sizeof(From) / sizeof(To),
          view.location()};
}

}  // namespace detail
}  // namespace kith
