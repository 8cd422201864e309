#include "kith/pairs/neighbour_list.hpp"

namespace kith {

NeighbourList to_host(const Context& context, const NeighbourList& list) {
  const auto copy = [&]<Portable T>(const std::optional<Buffer<T>>& column) {
    std::optional<Buffer<T>> on_host;
    if (column) transfer(*column, on_host.emplace(context.host_pool(), column->size()));
    return on_host;
  };
  const auto copy_both = [&](const auto& columns) {
    return std::tuple(copy(std::get<0>(columns)), copy(std::get<1>(columns)));
  };
  const detail::ListColumns& columns = list.storage().columns;
  NeighbourList result;
  result.storage() = {list.kind(),
                      to_host(context, list.storage().rows),
                      {copy(columns.shifts), copy(columns.pair_array), copy(columns.tags),
                       copy_both(columns.separations), copy_both(columns.distances)},
                      list.method()};
  return result;
}

}  // namespace kith
