// What a program does around its command: arguments, standard output, errors and exit status.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "commands.hpp"

namespace kith::cli {

/// Parses `arguments` and prints the text that `execute` returns. The result is the exit status:
/// 0, or after a message on standard error 2 for a wrong command line and 1 for anything else.
/// A `silent` run prints neither.
int run_program(const std::string& program, std::span<const char* const> arguments,
                const std::function<std::string(const Command&)>& execute, bool silent = false);

/// Shows what the readers left unread or assumed, on standard error.
void print_notes(std::span<const std::string> notes);

}  // namespace kith::cli
