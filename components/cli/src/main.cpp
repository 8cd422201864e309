#include <string>
#include <variant>

#include "program.hpp"
#include "report.hpp"
#include "searches.hpp"

namespace kith::cli {
namespace {

struct InOneProcess {
  std::string operator()(const auto& command) const { return execute(command); }
  std::string operator()(const PrintCommand& command) const { return command.text; }
  std::string operator()(const DevicesCommand& command) const {
    return format_devices(available_devices(), default_device(), command.json);
  }
};

std::string dispatch(const Command& command) { return std::visit(InOneProcess{}, command); }

}  // namespace
}  // namespace kith::cli

int main(int argc, char** argv) {
  return kith::cli::run_program("kith", {argv, argv + argc}, kith::cli::dispatch);
}
