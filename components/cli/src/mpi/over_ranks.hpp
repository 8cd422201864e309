// The program's commands, over ranks.
#pragma once

#include <string>

#include "commands.hpp"
#include "kith/distributed/communicator.hpp"

namespace kith::cli {

/// All ranks call this with one command. Rank 0 reads and writes the files, and gets the text to
/// print. An error is thrown on all ranks.
std::string execute_over(const Communicator& world, const Command& command);

}  // namespace kith::cli
