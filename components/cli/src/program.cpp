#include "program.hpp"

#include <csignal>
#include <iostream>
#include <new>
#include <sstream>
#include <string_view>

#include "command_line.hpp"
#include "kith/buffer/execution/errors.hpp"

namespace kith::cli {
namespace {

/// The library's messages bring its name already.
void print_error(std::ostream& errors, const std::string& program, std::string_view message) {
  constexpr std::string_view library = "kith: ";
  if (message.starts_with(library)) message.remove_prefix(library.size());
  errors << program << ": " << message << '\n';
}

}  // namespace

int run_program(const std::string& program, std::span<const char* const> arguments,
                const std::function<std::string(const Command&)>& execute, bool silent) {
  std::ostringstream unseen;
  std::ostream& output = silent ? unseen : std::cout;
  std::ostream& errors = silent ? unseen : std::cerr;
  // Past a limit on file size the write then fails, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    if (output << execute(parse_command_line(program, arguments)) << std::flush) return 0;
    print_error(errors, program, "cannot write to standard output");
  } catch (const UsageError& error) {
    print_error(errors, program, error.what());
    errors << "Run with --help for the options.\n";
    return 2;
  } catch (const OutOfMemory& error) {
    print_error(errors, program, error.what());
  } catch (const std::bad_alloc&) {
    print_error(errors, program, "out of host memory");
  } catch (const std::exception& error) {
    print_error(errors, program, error.what());
  }
  return 1;
}

void print_notes(std::span<const std::string> notes) {
  for (const std::string& note : notes) std::cerr << "note: " << note << '\n';
}

}  // namespace kith::cli
