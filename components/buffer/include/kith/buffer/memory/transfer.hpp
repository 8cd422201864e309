// Copies between the host and devices.
#pragma once

#include <array>
#include <bit>
#include <stdexcept>
#include <vector>

#include "kith/buffer/execution/errors.hpp"
#include "kith/buffer/memory/buffer.hpp"

namespace kith {

/// Copies all of `from` to `to`, wherever each lives. They have one size and do not overlap.
template <Viewable From, Viewable To>
  requires std::same_as<ElementOf<From>, ElementOf<To>>
void transfer(const From& from, To&& to) {
  const auto source = view_of(from);
  const auto target = view_of(to);
  if (source.size() != target.size())
    throw std::invalid_argument(describe("kith::transfer: 'from' has ", source.size(),
                                         " elements but 'to' has ", target.size()));
  detail::copy_bytes(target.data(), target.location(), source.data(), source.location(),
                     source.size() * sizeof(ElementOf<From>));
}

/// A copy of `values` in the context's memory.
template <Viewable Values>
[[nodiscard]] Buffer<ElementOf<Values>> upload(const Context& context, const Values& values) {
  Buffer<ElementOf<Values>> copy(context, view_of(values).size());
  transfer(values, copy);
  return copy;
}

/// A copy of `values` on the host.
template <Viewable Values>
[[nodiscard]] std::vector<ElementOf<Values>> download(const Values& values) {
  std::vector<ElementOf<Values>> copy(view_of(values).size());
  transfer(values, copy);
  return copy;
}

/// One value that a kernel stores and the host then reads. Where the device can write to host
/// memory, reading it costs no copy.
template <Portable T>
class Readback {
 public:
  explicit Readback(const Context& context)
      : slot_(context.writes_host_memory() ? context.host_pool() : context.pool(), 1) {}
  /// Holds `initial` unless a kernel stores something else.
  Readback(const Context& context, const T& initial) : Readback(context) {
    transfer(View<const T>(&initial, 1), slot_);
  }

  /// For a plain store from a kernel; not for loads or atomics.
  T* slot() { return slot_.data(); }

  T get() const {
    std::array<unsigned char, sizeof(T)> bytes;
    detail::copy_bytes(bytes.data(), Device::host(), slot_.data(), slot_.location(), sizeof(T));
    if constexpr (std::same_as<T, bool>)
      return bytes[0] != 0;  // clang-tidy 19 crashes on a branch on a bool from bit_cast
    else
      return std::bit_cast<T>(bytes);
  }

 private:
  Buffer<T> slot_;
};

}  // namespace kith
