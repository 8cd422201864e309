// Checks that bad input is refused with a useful message.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

namespace kith::testing {

/// Matches a call that throws std::invalid_argument with `text` in its message.
inline auto is_refused(const std::string& text) {
  return ::testing::ThrowsMessage<std::invalid_argument>(::testing::HasSubstr(text));
}

}  // namespace kith::testing
