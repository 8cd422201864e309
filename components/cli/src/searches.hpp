// The three searches, in one process. Each writes the output file if there is one, and returns the
// text to print.
#pragma once

#include <string>

#include "commands.hpp"

namespace kith::cli {

std::string execute(const PairsCommand& command);
std::string execute(const KnnCommand& command);
std::string execute(const GroupsCommand& command);

}  // namespace kith::cli
