// Moving points, and any arrays that go with them, to new ranks.
#pragma once

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/distributed/detail/shipment.hpp"

namespace kith {

/// Where each of a rank's points goes. Afterwards a rank's points are in order of the rank that
/// they came from. Arrays have `width` elements for each point; results are in the context's
/// memory.
class KITH_API Migration {
 public:
  /// Point i goes to rank `destinations[i]`. Points that travel together keep their order.
  template <IndexArray Ranks>
  Migration(Context& context, const Communicator& world, const Ranks& destinations)
      : Migration(plan(context, world, view_of(destinations))) {}

  explicit Migration(detail::Shipment shipment) : shipment_(std::move(shipment)) {}

  Index size_before() const { return shipment_.sources(); }
  Index size_after() const { return shipment_.arrivals(); }
  /// The points that go to another rank.
  Index leaving() const;

  /// The values of the points that this rank has afterwards.
  template <Viewable Values>
  [[nodiscard]] Buffer<ElementOf<Values>> apply(Context& context, const Values& values,
                                                std::size_t width = 1) const {
    Buffer<ElementOf<Values>> moved;
    shipment_.send(context, width * sizeof(ElementOf<Values>), [&] {
      detail::check_per_point("values", view_of(values).size(), size_before(), width);
      moved.reset(context, size_after() * width);
      return detail::Ends{detail::bytes_of(values), detail::view_as<std::byte>(moved.view())};
    });
    return moved;
  }

  /// Takes values of the moved points back to the ranks and places that those came from.
  template <Viewable Values>
  [[nodiscard]] Buffer<ElementOf<Values>> undo(Context& context, const Values& values,
                                               std::size_t width = 1) const {
    Buffer<ElementOf<Values>> returned;
    undo_bytes(context, width * sizeof(ElementOf<Values>), [&] {
      detail::check_per_point("values", view_of(values).size(), size_after(), width);
      returned.reset(context, size_before() * width);
      return detail::Ends{detail::bytes_of(values), detail::view_as<std::byte>(returned.view())};
    });
    return returned;
  }

 private:
  static detail::Shipment plan(Context& context, const Communicator& world,
                               View<const Index> destinations);
  void undo_bytes(Context& context, std::size_t element_bytes,
                  const detail::Shipment::Prepare& prepare) const;

  detail::Shipment shipment_;
};

/// Ids from 0 on for the `count` points of each rank, in order of rank.
[[nodiscard]] KITH_API Buffer<GlobalId> consecutive_ids(Context& context, const Communicator& world,
                                                        std::size_t count);

}  // namespace kith
