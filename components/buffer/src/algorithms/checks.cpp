#include "kith/buffer/algorithms/detail/checks.hpp"

#include <bit>
#include <cstdint>
#include <limits>

#include "kith/buffer/execution/errors.hpp"

namespace kith::detail {
namespace {

/// Works on addresses as numbers, since an argument that is still unchecked may be null.
bool starts_within(const Argument& inner, const Argument& outer) {
  const auto address = [](const Argument& a) {
    return std::bit_cast<std::uintptr_t>(a.bytes.data());
  };
  return address(inner) - address(outer) < outer.bytes.size();
}

}  // namespace

void check_same_size(std::string_view function, const Argument& a, const Argument& b) {
  if (a.size != b.size)
    throw std::invalid_argument(describe("kith::", function, ": '", a.name, "' has ", a.size,
                                         " elements but '", b.name, "' has ", b.size));
}

void check_disjoint(std::string_view function, const Argument& a, const Argument& b) {
  if (a.size > 0 && b.size > 0 && a.bytes.location() == b.bytes.location() &&
      (starts_within(a, b) || starts_within(b, a)))
    throw std::invalid_argument(
        describe("kith::", function, ": '", a.name, "' and '", b.name, "' overlap"));
}

void check_same_or_disjoint(std::string_view function, const Argument& a, const Argument& b) {
  if (a.bytes.data() != b.bytes.data() || a.bytes.size() != b.bytes.size())
    check_disjoint(function, a, b);
}

void check_holds(std::string_view function, const Argument& array, std::size_t count) {
  if (count > array.size)
    throw std::invalid_argument(describe("kith::", function, ": count is ", count, " but '",
                                         array.name, "' has ", array.size, " elements"));
}

void check_countable(std::string_view function, std::size_t count) {
  constexpr Index most = std::numeric_limits<Index>::max();
  if (count > most)
    throw std::invalid_argument(
        describe("kith::", function, ": there are ", count, " items; the most is ", most));
}

}  // namespace kith::detail
