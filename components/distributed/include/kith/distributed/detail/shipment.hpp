// A stored plan for sending chosen elements of any array to other ranks, and back.
#pragma once

#include "kith/buffer/memory/staged.hpp"
#include "kith/distributed/communicator.hpp"

namespace kith::detail {

/// Consecutive elements that go to one rank, or come from it.
struct Leg {
  int rank;
  std::size_t first;
  std::size_t count;
};

/// The legs of each way are in order of rank, lie end to end and are not empty.
struct Route {
  std::vector<Leg> out;
  std::vector<Leg> in;
};

inline std::size_t length_of(const std::vector<Leg>& legs) {
  return legs.empty() ? 0 : legs.back().first + legs.back().count;
}

/// Adds a leg after the others, unless it is empty.
inline void add_leg(std::vector<Leg>& legs, int rank, std::size_t count) {
  if (count > 0) legs.push_back({rank, length_of(legs), count});
}

/// Bytes on the host, for or from one rank.
struct Parcel {
  int rank;
  std::vector<std::byte> bytes;
};

/// Both lists are in order of rank, with at most one parcel for each. Empty parcels are dropped.
KITH_API std::vector<Parcel> exchange_parcels(const Communicator& world,
                                              const std::vector<Parcel>& parcels);

/// Throws std::invalid_argument unless `size` elements are `width` for each of `points`.
KITH_API void check_per_point(std::string_view name, std::size_t size, std::size_t points,
                              std::size_t width = 1);

template <Viewable Values>
View<const std::byte> bytes_of(const Values& values) {
  return view_as<const std::byte>(view_of(values));
}

struct Ends {
  View<const std::byte> from;
  View<std::byte> to;
};

class KITH_API Shipment {
 public:
  /// Checks and allocates, inside `Communicator::together`.
  using Prepare = std::function<Ends()>;

  /// `picks` says which of `sources` elements make up the legs of `out`.
  Shipment(Communicator world, Index sources, Buffer<Index> picks, std::vector<Leg> out);

  const Communicator& world() const { return world_; }
  const Route& route() const { return route_; }
  View<const Index> picks() const { return picks_.view(); }
  Index sources() const { return sources_; }
  Index arrivals() const { return static_cast<Index>(length_of(route_.in)); }

  /// From an element for each source, to one for each arrival.
  void send(Context& context, std::size_t element_bytes, const Prepare& prepare) const;
  /// From an element for each pick, to one for each arrival.
  void send_picked(Context& context, std::size_t element_bytes, const Prepare& prepare) const;
  /// From an element for each arrival, to one for each pick.
  void send_back(Context& context, std::size_t element_bytes, const Prepare& prepare) const;

 private:
  Communicator world_;
  Index sources_;
  Buffer<Index> picks_;
  Route route_;
};

}  // namespace kith::detail
