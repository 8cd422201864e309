#include "messages.hpp"

#include <algorithm>

namespace kith::detail {
namespace {

constexpr int data_tag = 0;
/// Routes take this tag and the next in turn, since a rank may start one while another is still
/// ending the one before.
constexpr int first_route_tag = 1;

void count_message(Communicator::State& state, int rank, std::size_t bytes) {
  ++state.traffic.messages;
  ++state.traffic.messages_to[rank];
  state.traffic.bytes += bytes;
}

}  // namespace

// A synchronous send completes only once it is matched. So when every rank has entered a barrier
// after its own sends, no count is still under way.
Route find_route(const Communicator& world, std::vector<Leg> out) {
  Communicator::State& state = world.state();
  const int tag = first_route_tag + static_cast<int>(state.routes_found++ % 2);
  std::vector<Leg> heard;
  std::vector<MPI_Request> sends;
  for (const Leg& leg : out) {
    if (leg.rank == state.rank) {
      heard.push_back(leg);
      continue;
    }
    MPI_Issend(&leg.count, sizeof(leg.count), MPI_BYTE, leg.rank, tag, state.handle,
               &sends.emplace_back());
    count_message(state, leg.rank, sizeof(leg.count));
  }

  MPI_Request barrier = MPI_REQUEST_NULL;
  int all_sent = 0;
  for (int all_heard = 0; all_heard == 0;) {
    int waiting = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, tag, state.handle, &waiting, &status);
    if (waiting != 0) {
      Leg& leg = heard.emplace_back(Leg{status.MPI_SOURCE, 0, 0});
      MPI_Recv(&leg.count, sizeof(leg.count), MPI_BYTE, leg.rank, tag, state.handle,
               MPI_STATUS_IGNORE);
    } else if (all_sent != 0) {
      MPI_Test(&barrier, &all_heard, MPI_STATUS_IGNORE);
    } else {
      MPI_Testall(static_cast<int>(sends.size()), sends.data(), &all_sent, MPI_STATUSES_IGNORE);
      if (all_sent != 0) MPI_Ibarrier(state.handle, &barrier);
    }
  }
  state.count_collective(0);

  std::ranges::sort(heard, {}, &Leg::rank);
  Route route{std::move(out), {}};
  for (const Leg& leg : heard) add_leg(route.in, leg.rank, leg.count);
  return route;
}

// MPI keeps the order of messages between two ranks, so the pieces need no numbers.
void Messages::send(int rank, View<const std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += state_->message_limit) {
    const std::size_t piece = std::min(state_->message_limit, bytes.size() - at);
    MPI_Isend(bytes.data() + at, static_cast<int>(piece), MPI_BYTE, rank, data_tag, state_->handle,
              &requests_.emplace_back());
    count_message(*state_, rank, piece);
  }
}

void Messages::receive(int rank, View<std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += state_->message_limit) {
    const std::size_t piece = std::min(state_->message_limit, bytes.size() - at);
    MPI_Irecv(bytes.data() + at, static_cast<int>(piece), MPI_BYTE, rank, data_tag, state_->handle,
              &requests_.emplace_back());
  }
}

void Messages::finish() {
  MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
  requests_.clear();
}

std::vector<Parcel> exchange_parcels(const Communicator& world,
                                     const std::vector<Parcel>& parcels) {
  std::vector<Leg> out;
  for (const Parcel& parcel : parcels) add_leg(out, parcel.rank, parcel.bytes.size());
  const Route route = find_route(world, std::move(out));
  std::vector<Parcel> arrived;
  world.together([&] {
    for (const Leg& leg : route.in)
      arrived.push_back({leg.rank, std::vector<std::byte>(leg.count)});
  });
  Messages messages(world);
  for (Parcel& parcel : arrived) messages.receive(parcel.rank, view_of(parcel.bytes));
  for (const Parcel& parcel : parcels) messages.send(parcel.rank, view_of(parcel.bytes));
  messages.finish();
  return arrived;
}

}  // namespace kith::detail
