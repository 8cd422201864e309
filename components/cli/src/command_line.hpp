// Turning the program's arguments into a command.
#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "commands.hpp"

namespace kith::cli {

/// A command line that is wrong whatever the files hold.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `arguments` starts with the program's path. Prints nothing, and throws UsageError.
Command parse_command_line(const std::string& program, std::span<const char* const> arguments);

}  // namespace kith::cli
