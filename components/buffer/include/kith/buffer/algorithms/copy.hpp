// Filling and copying arrays of any element type.
#pragma once

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {
namespace detail {

KITH_API void fill_bytes(Context& context, View<std::byte> values, View<const std::byte> element);
KITH_API void copy_within(Context& context, View<const std::byte> from, View<std::byte> to);

}  // namespace detail

/// Sets every element to `value`.
template <Writable Values>
void fill(Context& context, Values&& values, const ElementOf<Values>& value) {
  detail::fill_bytes(context, detail::view_as<std::byte>(view_of(values)),
                     detail::view_as<const std::byte>(View(&value, 1)));
}

/// Copies `from` to `to`, which have one size and do not overlap. Unlike `transfer`, it uses the
/// context's threads or kernels where both arrays are in its memory.
template <Viewable From, Writable To>
  requires std::same_as<ElementOf<From>, ElementOf<To>>
void copy(Context& context, const From& from, To&& to) {
  detail::check_same_size("copy", {"from", view_of(from)}, {"to", view_of(to)});
  detail::check_disjoint("copy", {"from", view_of(from)}, {"to", view_of(to)});
  detail::copy_within(context, detail::view_as<const std::byte>(view_of(from)),
                      detail::view_as<std::byte>(view_of(to)));
}

}  // namespace kith
