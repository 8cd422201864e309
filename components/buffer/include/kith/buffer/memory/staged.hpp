// Lets an algorithm take its arguments from the host or from the context's device.
#pragma once

#include <string_view>

#include "kith/buffer/memory/transfer.hpp"

namespace kith {
namespace detail {

/// Throws std::invalid_argument if the array is null, or on a device other than the context's.
KITH_API void check_reachable(const Context& context, View<const std::byte> array,
                              std::string_view name);

}  // namespace detail

/// A view, a buffer or a container whose elements may be written.
template <class T>
concept Writable = Viewable<T> && requires(T& values) {
  { view_of(values) } -> std::same_as<View<ElementOf<T>>>;
};

/// A caller's array as the context's kernels see it: the array itself if it is on the context's
/// device, and a copy there if it is on the host. An array on any other device throws
/// std::invalid_argument, which calls it `name`.
template <Portable T>
class Staged {
 public:
  enum class Contents { copied, ignored };

  Staged(const Context& context, View<T> original, std::string_view name, Contents contents)
      : original_(original), view_(original.data(), original.size(), context.device()) {
    detail::check_reachable(context, detail::view_as<const std::byte>(original), name);
    if (original.empty() || original.location() == context.device()) return;
    copy_ = Buffer<std::remove_const_t<T>>(context, original.size());
    if (contents == Contents::copied) transfer(original, copy_);
    view_ = copy_.view();
  }

  View<T> view() const { return view_; }
  T* data() const { return view_.data(); }
  std::size_t size() const { return view_.size(); }

  /// Brings the results to the caller's array. Until this call a staged array is unchanged.
  void write_back() const
    requires(!std::is_const_v<T>)
  {
    write_back(size());
  }

  /// The same for the first `count` elements.
  void write_back(std::size_t count) const
    requires(!std::is_const_v<T>)
  {
    if (!copy_.empty()) transfer(view_.slice(0, count), original_.slice(0, count));
  }

 private:
  View<T> original_;
  View<T> view_;
  Buffer<std::remove_const_t<T>> copy_;
};

/// For an array that kernels only read.
template <Viewable Values>
[[nodiscard]] auto stage_input(const Context& context, const Values& values,
                               std::string_view name) {
  using Result = Staged<const ElementOf<Values>>;
  return Result(context, view_of(values), name, Result::Contents::copied);
}

/// For an array that kernels overwrite without reading. Call `write_back` afterwards.
template <Writable Values>
[[nodiscard]] auto stage_output(const Context& context, Values&& values, std::string_view name) {
  using Result = Staged<ElementOf<Values>>;
  return Result(context, view_of(values), name, Result::Contents::ignored);
}

/// For an array that kernels read and change. Call `write_back` afterwards.
template <Writable Values>
[[nodiscard]] auto stage_in_out(const Context& context, Values&& values, std::string_view name) {
  using Result = Staged<ElementOf<Values>>;
  return Result(context, view_of(values), name, Result::Contents::copied);
}

}  // namespace kith
