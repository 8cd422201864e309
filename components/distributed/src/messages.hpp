// The only point-to-point messages.
#pragma once

#include "kith/distributed/detail/shipment.hpp"

namespace kith::detail {

/// Tells each rank what is coming to it, with no message between ranks that have no leg.
Route find_route(const Communicator& world, std::vector<Leg> out);

/// Messages under way. Their memory is one that MPI can reach, and stays until `finish` returns.
class Messages {
 public:
  explicit Messages(const Communicator& world) : state_(&world.state()) {}

  void send(int rank, View<const std::byte> bytes);
  void receive(int rank, View<std::byte> bytes);
  void finish();

 private:
  Communicator::State* state_;
  std::vector<MPI_Request> requests_;
};

}  // namespace kith::detail
