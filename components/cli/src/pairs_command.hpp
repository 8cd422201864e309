// kith pairs, in one process.
#pragma once

#include <string>

#include "commands.hpp"

namespace kith::cli {

/// Searches, writes the output file if there is one, and returns the text to print.
std::string execute(const PairsCommand& command);

}  // namespace kith::cli
