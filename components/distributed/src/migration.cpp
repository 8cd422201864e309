#include "kith/distributed/migration.hpp"

#include <algorithm>
#include <numeric>

#include "kith/buffer/execution/for_each.hpp"
#include "kith/sorting/binary_search.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith {

detail::Shipment Migration::plan(Context& context, const Communicator& world,
                                 View<const Index> destinations) {
  SortedKeys<Index> sorted;
  std::vector<detail::Leg> legs;
  world.together([&] {
    sorted = sorted_with_order(context, destinations);
    std::vector<Index> ranks(world.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    const std::vector<Index> ends = download(upper_bounds(context, sorted.keys, ranks));
    if (const std::size_t bad = destinations.size() - ends.back(); bad > 0) {
      const Index first = std::ranges::min(download(sorted.order.view().slice(ends.back(), bad)));
      throw std::invalid_argument(describe("kith: destinations[", first, "] is ",
                                           download(destinations.slice(first, 1))[0],
                                           "; it must be below ", world.size()));
    }
    for (int rank = 0; rank < world.size(); ++rank)
      add_leg(legs, rank, ends[rank] - length_of(legs));
  });
  return {world, static_cast<Index>(destinations.size()), std::move(sorted.order), std::move(legs)};
}

Index Migration::leaving() const {
  std::size_t count = 0;
  for (const detail::Leg& leg : shipment_.route().out)
    if (leg.rank != shipment_.world().rank()) count += leg.count;
  return static_cast<Index>(count);
}

void Migration::undo_bytes(Context& context, std::size_t element_bytes,
                           const detail::Shipment::Prepare& prepare) const {
  Buffer<std::byte> packed;
  View<std::byte> target;
  shipment_.send_back(context, element_bytes, [&] {
    const detail::Ends ends = prepare();
    target = ends.to;
    packed.reset(context, target.size());
    return detail::Ends{ends.from, packed.view()};
  });
  shipment_.world().together([&] {
    detail::scatter_bytes(context, packed.view(), shipment_.picks(), target, element_bytes);
  });
}

Buffer<GlobalId> consecutive_ids(Context& context, const Communicator& world, std::size_t count) {
  GlobalId first = count;
  world.sum_each_below({&first, 1});
  Buffer<GlobalId> ids;
  world.together([&] {
    ids.reset(context, count);
    for_each(context, count, [first, id = ids.data()](std::size_t i) { id[i] = first + i; });
  });
  return ids;
}

}  // namespace kith
