// Points in a context's memory.
#pragma once

#include <string_view>

#include "kith/buffer/memory/buffer.hpp"
#include "kith/geometry/points_view.hpp"

namespace kith {

/// Points that a context's kernels can read: a copy, or the caller's own if they are there already.
template <Coordinate T>
class Points {
 public:
  explicit Points(PointsView<T> view, Buffer<T> storage = {})
      : storage_(std::move(storage)), view_(view) {}

  Index size() const { return view_.size(); }
  PointsView<T> view() const { return view_; }

 private:
  Buffer<T> storage_;
  PointsView<T> view_;
};

/// A copy of host points in the context's memory.
template <Coordinate T>
[[nodiscard]] KITH_API Points<T> upload(const Context& context, const PointsView<T>& points);

/// Copies host points if the context is a device's, and otherwise views them in place. Points on
/// some other device are an error, whose message calls them `name`.
template <Coordinate T>
[[nodiscard]] Points<T> stage(const Context& context, const PointsView<T>& points,
                              std::string_view name) {
  if (points.location() == context.device() || points.size() == 0) return Points<T>(points);
  if (points.location().is_host()) return upload(context, points);
  throw std::invalid_argument(describe("kith: '", name, "' is on device ", points.location().name(),
                                       " but the context runs on '", context.device().name(), "'"));
}

}  // namespace kith
