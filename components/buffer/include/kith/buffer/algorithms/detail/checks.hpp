// Checks of arguments that several algorithms share. Each throws std::invalid_argument.
#pragma once

#include <string_view>

#include "kith/buffer/memory/view.hpp"

namespace kith::detail {

/// An array argument, whatever its element type.
struct Argument {
  template <Portable T>
  Argument(std::string_view argument_name, View<T> view)
      : name(argument_name), bytes(view_as<const std::byte>(view)), size(view.size()) {}

  std::string_view name;
  View<const std::byte> bytes;
  std::size_t size;
};

KITH_API void check_same_size(std::string_view function, const Argument& a, const Argument& b);
KITH_API void check_disjoint(std::string_view function, const Argument& a, const Argument& b);
/// Also accepts one array given as both.
KITH_API void check_same_or_disjoint(std::string_view function, const Argument& a,
                                     const Argument& b);
KITH_API void check_holds(std::string_view function, const Argument& array, std::size_t count);
/// Refuses more items than an Index can count.
KITH_API void check_countable(std::string_view function, std::size_t count);

}  // namespace kith::detail
