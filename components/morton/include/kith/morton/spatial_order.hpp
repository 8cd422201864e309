// Putting points, and the arrays that go with them, in an order that keeps neighbours close.
#pragma once

#include <initializer_list>

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/morton/bulk.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith {
namespace detail {

struct ErasedArray {
  View<std::byte> bytes;
  std::size_t element_bytes;
};

KITH_API void reorder_arrays(Context& context, View<const Index> order,
                             std::initializer_list<ErasedArray> arrays);

}  // namespace detail

/// The lattice of `cube_around` the points' bounds.
template <MortonCode Code, int dimensions = 3, PointSet Set>
[[nodiscard]] Lattice<Code, RealOf<Set>, dimensions> lattice_around(Context& context,
                                                                    const Set& points) {
  const auto staged = stage(context, view_points(points), "points");
  return Lattice<Code, RealOf<Set>, dimensions>(cube_around(bounds_of(context, staged.view())));
}

/// The points' indices in order of their codes, ties by index, in the context's memory.
template <MortonCode Code, LatticeCoordinate T, int dimensions, PointSet Set>
[[nodiscard]] Buffer<Index> spatial_order(Context& context,
                                          const Lattice<Code, T, dimensions>& lattice,
                                          const Set& points) {
  Buffer<Code> codes(context, view_points(points).size());
  encode_points(context, lattice, points, codes);
  return argsort(context, codes);
}

/// The same in `lattice_around` the points. 32-bit codes sort faster, but tell apart fewer places.
template <MortonCode Code = std::uint64_t, PointSet Set>
[[nodiscard]] Buffer<Index> spatial_order(Context& context, const Set& points) {
  const auto staged = stage(context, view_points(points), "points");
  return staged.view().dimensions() == 2
             ? spatial_order(context, lattice_around<Code, 2>(context, staged), staged)
             : spatial_order(context, lattice_around<Code, 3>(context, staged), staged);
}

/// Rearranges each array in place, so that its element i is the one that was at `order[i]`.
/// Scratch: a copy of the largest array. Arrays of another size than `order`, arrays that overlap,
/// indices out of range and a lack of memory all throw before anything moves.
template <IndexArray Order, Writable... Arrays>
void reorder(Context& context, const Order& order, Arrays&&... arrays) {
  detail::reorder_arrays(context, view_of(order),
                         {detail::ErasedArray{detail::view_as<std::byte>(view_of(arrays)),
                                              sizeof(ElementOf<Arrays>)}...});
}

}  // namespace kith
