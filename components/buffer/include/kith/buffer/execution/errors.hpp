// The exceptions that kith throws beside std::invalid_argument.
#pragma once

#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// A device is missing or cannot run what it was given.
class KITH_API DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A job does not fit in memory. The context and earlier results stay usable.
class KITH_API OutOfMemory : public std::bad_alloc {
 public:
  // NOLINTNEXTLINE(bugprone-throw-keyword-missing): the runtime_error only stores the text
  OutOfMemory(const std::string& message, std::size_t bytes) : message_(message), bytes_(bytes) {}

  const char* what() const noexcept override { return message_.what(); }
  /// A lower bound on the bytes that the job needs.
  std::size_t bytes_wanted() const noexcept { return bytes_; }

 private:
  std::runtime_error message_;  // unlike a string, copies without throwing
  std::size_t bytes_;
};

template <class T>
concept Printable = requires(std::ostream& stream, const T& value) { stream << value; };

/// Joins the parts of an error message.
template <Printable... Parts>
std::string describe(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

}  // namespace kith
