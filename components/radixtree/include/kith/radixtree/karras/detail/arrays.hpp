// The arrays that a radix tree owns, and the compiled code that makes and compares them.
// Exported templates are unconstrained, so that clang and g++ give each one name.
#pragma once

#include <optional>
#include <string_view>

#include "kith/buffer/algorithms/min_max.hpp"
#include "kith/radixtree/karras/detail/layout.hpp"

namespace kith {

/// Holds the length of any side of a Box<T>.
template <LatticeCoordinate T>
using SideLength = std::conditional_t<std::same_as<T, std::int64_t>, std::uint64_t, T>;

namespace detail {

/// The Karras arrays, with what walks and fields need beside them.
struct LinkedLeaves : KarrasArrays {
  Buffer<NodeLink> links;
  Buffer<std::uint8_t> kinship;
};

/// Cells and boxes follow from the leaves' codes and prefixes, and the Karras arrays from the
/// codes.
template <MortonCode Code>
struct RadixArrays {
  std::shared_ptr<Pool> pool;
  Buffer<Code> sorted_codes;
  Buffer<Index> order;
  Buffer<Index> leaf_starts;
  Buffer<Code> leaf_codes;
  Buffer<std::uint8_t> stubs;
  Buffer<std::uint8_t> leaf_prefixes;  // in bits; a stub keeps that of the node it stands for
  LinkedLeaves karras;
  Buffer<CellRange> cells;
  Buffer<std::byte> boxes;
  bool has_cells = false;
  bool has_boxes = false;

  Index leaves() const { return static_cast<Index>(leaf_codes.size()); }
  Device location() const { return leaf_starts.location(); }

  RadixLayout<Code> layout() const {
    return {leaves(),
            order.view(),
            leaf_starts.data(),
            leaf_codes.data(),
            leaf_prefixes.data(),
            karras.splits.data(),
            karras.range_ends.data(),
            karras.links.data(),
            {karras.kinship.data()}};
  }
};

/// Throws std::invalid_argument unless the tree is in the context's memory.
KITH_API void check_tree_is_on(const Context& context, Device location, std::string_view function);
/// Throws std::invalid_argument unless the array called `name` has one entry for each node.
KITH_API void check_one_per_node(std::string_view function, std::string_view name, std::size_t size,
                                 std::size_t nodes);
/// Throws std::logic_error unless the optional `part` exists.
KITH_API void check_computed(bool exists, std::string_view part);

/// The first `count` points, or all, in the context's memory.
template <class T>
KITH_API Points<T> leading_points(Context& context, const PointsView<T>& points,
                                  std::optional<std::size_t> count);

template <class Code>
KITH_API RadixArrays<Code> build_arrays(Context& context, View<const Code> codes, int reduction,
                                        bool with_cells);
template <class Code>
KITH_API void add_cells(Context& context, RadixArrays<Code>& arrays);
template <class Code, class T>
KITH_API Buffer<std::byte> boxes_of(Context& context, const RadixLayout<Code>& layout,
                                    const Box<T>& box);
/// Side is SideLength<T>, which clang and g++ would spell differently in a linker name.
template <class Side, class T>
KITH_API MinMax<Side> sides_of(Context& context, View<const Box<T>> boxes);

template <class Code>
KITH_API RadixArrays<Code> copy_arrays(const std::shared_ptr<Pool>& pool,
                                       const RadixArrays<Code>& arrays);
template <class Code>
KITH_API std::size_t bytes_held(const RadixArrays<Code>& arrays);
template <class Code>
KITH_API bool same_leaf_cells(Context& context, const RadixArrays<Code>& a,
                              const RadixArrays<Code>& b);
template <class Code>
KITH_API bool same_arrays(Context& context, const RadixArrays<Code>& a, const RadixArrays<Code>& b);

}  // namespace detail
}  // namespace kith
