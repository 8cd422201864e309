// The boundary, where exceptions turn into statuses and messages.
#pragma once

#include <string_view>

#include "kith/buffer/execution/errors.hpp"
#include "kith/capi.h"

namespace kith::capi {

/// A failure for which the C++ interface has no exception.
class Failure : public std::runtime_error {
 public:
  Failure(kith_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  kith_status status() const { return status_; }

 private:
  kith_status status_;
};

template <Printable... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw std::invalid_argument(describe(parts...));
}

template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) refuse("'", name, "' is null");
  return *pointer;
}

/// Returns `value` if it is from `least` to `most`.
std::int64_t checked(std::int64_t value, std::string_view name, std::int64_t least,
                     std::int64_t most);

/// Sets the message from the exception being handled, with `first_index` added to each [index].
kith_status report_exception(std::string_view function, int first_index) noexcept;

template <std::invocable Body>
kith_status guarded(std::string_view function, int first_index, const Body& body) noexcept {
  try {
    body();
    return KITH_OK;
  } catch (...) {
    return report_exception(function, first_index);
  }
}

}  // namespace kith::capi
