// Moving elements of any type by a list of indices. An index out of range throws
// std::invalid_argument, which names the first one. `to` must not overlap the other arrays.
#pragma once

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {
namespace detail {

/// What the error for a bad index calls the function, the indices and the array they refer to.
struct IndexNames {
  std::string_view function;
  std::string_view indices;
  std::string_view array;
};

KITH_API void gather_bytes(Context& context, View<const std::byte> from, View<const Index> indices,
                           View<std::byte> to, std::size_t element_bytes,
                           const IndexNames& names = {"gather", "indices", "from"});
KITH_API void scatter_bytes(Context& context, View<const std::byte> from, View<const Index> indices,
                            View<std::byte> to, std::size_t element_bytes);

}  // namespace detail

template <class T>
concept IndexArray = Viewable<T> && std::same_as<ElementOf<T>, Index>;

/// Sets `to[i] = from[indices[i]]`. After an error `to` holds nothing of use.
template <Viewable From, IndexArray Indices, Writable To>
  requires std::same_as<ElementOf<From>, ElementOf<To>>
void gather(Context& context, const From& from, const Indices& indices, To&& to) {
  detail::check_same_size("gather", {"indices", view_of(indices)}, {"to", view_of(to)});
  detail::gather_bytes(context, detail::view_as<const std::byte>(view_of(from)), view_of(indices),
                       detail::view_as<std::byte>(view_of(to)), sizeof(ElementOf<From>));
}

/// The same into a new buffer.
template <Viewable From, IndexArray Indices>
[[nodiscard]] Buffer<ElementOf<From>> gather(Context& context, const From& from,
                                             const Indices& indices) {
  Buffer<ElementOf<From>> to(context, view_of(indices).size());
  gather(context, from, indices, to);
  return to;
}

/// Sets `to[indices[i]] = from[i]`, and leaves the rest of `to` alone. An element that two indices
/// name gets unspecified bytes. After an error `to` is unchanged.
template <Viewable From, IndexArray Indices, Writable To>
  requires std::same_as<ElementOf<From>, ElementOf<To>>
void scatter(Context& context, const From& from, const Indices& indices, To&& to) {
  detail::check_same_size("scatter", {"from", view_of(from)}, {"indices", view_of(indices)});
  detail::scatter_bytes(context, detail::view_as<const std::byte>(view_of(from)), view_of(indices),
                        detail::view_as<std::byte>(view_of(to)), sizeof(ElementOf<From>));
}

}  // namespace kith
