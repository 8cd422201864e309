#include "kith/distributed/detail/shipment.hpp"

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/geometry/points_view.hpp"
#include "messages.hpp"

namespace kith::detail {
namespace {

/// One side of an exchange: an array of legs, and where MPI finds those of the other ranks. If MPI
/// cannot reach the array, that is a copy on the host, without the leg that stays on this rank.
template <Portable Byte>
class Dock {
 public:
  Dock(const Context& context, const Communicator& world, const std::vector<Leg>& legs,
       std::size_t element_bytes, View<Byte> array)
      : array_(array), element_bytes_(element_bytes) {
    check_reachable(context, array, "values");
    for (const Leg& leg : legs)
      if (leg.rank == world.rank()) own_ = leg;
    if (!array.location().is_host() && !world.gpu_aware())
      copy_ = {context.host_pool(), array.size() - own().size()};
  }

  View<Byte> own() const { return part(own_); }

  View<Byte> for_mpi(Leg leg) {
    if (copy_.empty()) return part(leg);
    if (leg.first >= own_.first) leg.first -= own_.count;
    return copy_.view().slice(leg.first * element_bytes_, leg.count * element_bytes_);
  }

  /// Calls `move(part of the array, its copy)` for all that has a copy.
  template <std::invocable<View<Byte>, View<std::byte>> Move>
  void for_copies(const Move& move) {
    if (copy_.empty()) return;
    const std::size_t before = own_.first * element_bytes_;
    const std::size_t after = copy_.size() - before;
    if (before > 0) move(array_.slice(0, before), copy_.view().slice(0, before));
    if (after > 0)
      move(array_.slice(array_.size() - after, after), copy_.view().slice(before, after));
  }

 private:
  View<Byte> part(const Leg& leg) const {
    return array_.slice(leg.first * element_bytes_, leg.count * element_bytes_);
  }

  View<Byte> array_;
  std::size_t element_bytes_;
  Leg own_{};
  Buffer<std::byte> copy_;
};

void carry(Context& context, const Communicator& world, const std::vector<Leg>& out,
           const std::vector<Leg>& in, std::size_t element_bytes,
           const Shipment::Prepare& prepare) {
  std::optional<Dock<const std::byte>> from;
  std::optional<Dock<std::byte>> to;
  world.together([&] {
    const Ends ends = prepare();
    from.emplace(context, world, out, element_bytes, ends.from);
    to.emplace(context, world, in, element_bytes, ends.to);
    from->for_copies([](auto part, auto copied) { transfer(part, copied); });
    if (!to->own().empty()) transfer(from->own(), to->own());
  });
  Messages messages(world);
  for (const Leg& leg : in)
    if (leg.rank != world.rank()) messages.receive(leg.rank, to->for_mpi(leg));
  for (const Leg& leg : out)
    if (leg.rank != world.rank()) messages.send(leg.rank, from->for_mpi(leg));
  messages.finish();
  to->for_copies([](auto part, auto copied) { transfer(copied, part); });
}

}  // namespace

void check_per_point(std::string_view name, std::size_t size, std::size_t points,
                     std::size_t width) {
  if (width == 0) throw std::invalid_argument("kith: width is 0; it must be at least 1");
  if (size / width != points || size % width != 0)
    throw std::invalid_argument(describe("kith: '", name, "' has ", size, " elements but needs ",
                                         width, " for each of ", points));
}

Shipment::Shipment(Communicator world, Index sources, Buffer<Index> picks, std::vector<Leg> out)
    : world_(std::move(world)),
      sources_(sources),
      picks_(std::move(picks)),
      route_(find_route(world_, std::move(out))) {
  world_.together([&] {
    if (length_of(route_.in) > most_points)
      throw std::invalid_argument(describe("kith: a rank would receive ", length_of(route_.in),
                                           " points; a set holds at most ", most_points));
  });
}

void Shipment::send(Context& context, std::size_t element_bytes, const Prepare& prepare) const {
  Buffer<std::byte> packed;
  send_picked(context, element_bytes, [&] {
    const Ends ends = prepare();
    packed.reset(context, picks_.size() * element_bytes);
    gather_bytes(context, ends.from, picks(), packed.view(), element_bytes);
    return Ends{packed.view(), ends.to};
  });
}

void Shipment::send_picked(Context& context, std::size_t element_bytes,
                           const Prepare& prepare) const {
  carry(context, world_, route_.out, route_.in, element_bytes, prepare);
}

void Shipment::send_back(Context& context, std::size_t element_bytes,
                         const Prepare& prepare) const {
  carry(context, world_, route_.in, route_.out, element_bytes, prepare);
}

}  // namespace kith::detail
