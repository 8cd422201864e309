#include "over_ranks.hpp"
#include "program.hpp"

int main(int argc, char** argv) {
  const kith::MpiSession session;
  const kith::Communicator world;
  const int status = kith::cli::run_program(
      "kith-mpi", {argv, argv + argc},
      [&](const kith::cli::Command& command) { return execute_over(world, command); },
      world.rank() != 0);
  // No rank ends the job before rank 0 has printed.
  return world.all_gather(status)[0];
}
